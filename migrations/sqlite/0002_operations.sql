-- Settings, the state of alerts and the time of the last backup, each under its name.
CREATE TABLE operations (
    name TEXT PRIMARY KEY,
    data BLOB NOT NULL
);

-- Machines that report to this realm. The server's own is not listed; its id is 1.
CREATE TABLE hosts (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    token_hash TEXT NOT NULL UNIQUE,
    reported_at BIGINT,
    data BLOB
);
INSERT INTO counters (name, value) VALUES ('hosts', 1);

CREATE TABLE webhooks (
    id INTEGER PRIMARY KEY,
    label TEXT NOT NULL,
    format TEXT NOT NULL,
    url TEXT NOT NULL
);

-- A row sums up the samples of `step` seconds from `at`. `source` is a host's id, or 0 for the realm.
CREATE TABLE public_samples (
    step BIGINT NOT NULL,
    source BIGINT NOT NULL,
    at BIGINT NOT NULL,
    data BLOB NOT NULL,
    PRIMARY KEY (step, source, at)
) WITHOUT ROWID;
CREATE INDEX public_samples_by_age ON public_samples (step, at);

-- Without `notable` first, SQLite prefers the index by rank and sorts the whole feed for each batch.
CREATE INDEX public_feed_by_age ON public_feed (notable, stored_at, id) WHERE notable = 0;
CREATE INDEX public_feed_cast_by_entry ON public_feed_cast (entry);
CREATE INDEX staff_feed_by_age ON staff_feed (notable, stored_at, id) WHERE notable = 0;
CREATE INDEX staff_feed_cast_by_entry ON staff_feed_cast (entry);
