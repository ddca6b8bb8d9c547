-- These tables are about the servers that run now, so no backup holds them. SQLite leaves them empty.

-- A node gets a new id each time that it starts.
CREATE TABLE nodes (
    id BIGINT PRIMARY KEY,
    name TEXT NOT NULL,
    address TEXT,
    expires_at BIGINT NOT NULL,
    data BYTEA NOT NULL
);

CREATE TABLE run_hosts (
    run BIGINT PRIMARY KEY REFERENCES runs (id) ON DELETE CASCADE,
    node BIGINT NOT NULL REFERENCES nodes (id) ON DELETE CASCADE
);

-- Where a replica passes the watchers of a public run on to.
CREATE TABLE public_doors (
    run BIGINT PRIMARY KEY REFERENCES public_runs (id) ON DELETE CASCADE,
    address TEXT NOT NULL
);

-- What each of the latest commits did to the public tables, by its number.
CREATE TABLE public_changes (
    id BIGINT PRIMARY KEY,
    data BYTEA NOT NULL
);

-- What is public and is no part of the world: health, the content in use, and a count of changes to runs.
CREATE TABLE public_notices (
    name TEXT PRIMARY KEY,
    revision BIGINT NOT NULL,
    data BYTEA NOT NULL
);
