-- A character that has earned and chosen nothing has no row.
CREATE TABLE sheets (
    character_id BIGINT PRIMARY KEY REFERENCES characters (id) ON DELETE CASCADE,
    data BYTEA NOT NULL
);

CREATE TABLE preferences (
    account BIGINT NOT NULL REFERENCES accounts (id) ON DELETE CASCADE,
    name TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (account, name)
);

ALTER TABLE players ADD COLUMN ranked BIGINT NOT NULL DEFAULT 0;

-- What they took into the run. Empty for someone who has only their class.
ALTER TABLE run_sitters ADD COLUMN outfit BYTEA NOT NULL DEFAULT '';

-- Revision 0 is the one that is shipped, and has no row. `checksum` is the SHA-256 of `data`.
CREATE TABLE storm_revisions (
    revision BIGINT PRIMARY KEY,
    at BIGINT NOT NULL,
    author TEXT NOT NULL,
    changes TEXT NOT NULL,
    checksum TEXT NOT NULL,
    data BYTEA NOT NULL
);

-- Each party's best on each board. `party` names its characters, or if it has none its residents.
CREATE TABLE storm_scores (
    run BIGINT PRIMARY KEY REFERENCES runs (id) ON DELETE CASCADE,
    mode TEXT NOT NULL,
    size BIGINT NOT NULL,
    party TEXT NOT NULL,
    level BIGINT NOT NULL,
    seconds BIGINT NOT NULL,
    UNIQUE (mode, size, party)
);

CREATE TABLE public_scores (
    run BIGINT PRIMARY KEY REFERENCES storm_scores (run) ON DELETE CASCADE,
    data BYTEA NOT NULL
);
