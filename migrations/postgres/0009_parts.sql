-- One that `awaits_world` has a recipe that the world has yet to take in.
CREATE TABLE parts (
    id BIGINT PRIMARY KEY,
    awaits_world BIGINT NOT NULL,
    data BYTEA NOT NULL
);

-- A path starts with the version.
CREATE TABLE part_files (
    part BIGINT NOT NULL REFERENCES parts (id) ON DELETE CASCADE,
    path TEXT NOT NULL,
    data BYTEA NOT NULL,
    PRIMARY KEY (part, path)
);

-- What the gallery and the credits say of a part.
CREATE TABLE public_parts (
    part TEXT PRIMARY KEY,
    data BYTEA NOT NULL
);

CREATE TABLE public_part_files (
    part TEXT NOT NULL,
    path TEXT NOT NULL,
    data BYTEA NOT NULL,
    PRIMARY KEY (part, path)
);

-- The combat content that each run under way began with.
CREATE TABLE public_packs (
    hash TEXT PRIMARY KEY,
    data BYTEA NOT NULL
);
