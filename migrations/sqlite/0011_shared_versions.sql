-- Each version of a part that has ever been shared, with the SHA-256 of its public part.json.
-- It outlasts the part, since others may keep a version's files for a year.
CREATE TABLE shared_versions (
    part TEXT NOT NULL,
    version TEXT NOT NULL,
    digest TEXT NOT NULL,
    PRIMARY KEY (part, version)
);
