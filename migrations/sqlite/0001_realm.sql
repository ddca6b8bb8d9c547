-- Times are milliseconds since the Unix epoch, and flags are 0 or 1.
-- Every `data` blob starts with a byte that gives its format version.

CREATE TABLE counters (
    name TEXT PRIMARY KEY,
    value BIGINT NOT NULL
);

CREATE TABLE accounts (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL UNIQUE,
    role TEXT NOT NULL,
    password_hash TEXT NOT NULL,
    password_set_at BIGINT NOT NULL,
    disabled BIGINT NOT NULL,
    created_at BIGINT NOT NULL
);

CREATE TABLE tokens (
    id INTEGER PRIMARY KEY,
    account BIGINT NOT NULL REFERENCES accounts (id) ON DELETE CASCADE,
    kind TEXT NOT NULL,
    listener TEXT,
    hash TEXT NOT NULL UNIQUE,
    label TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    expires_at BIGINT
);
CREATE INDEX tokens_by_account ON tokens (account);

CREATE TABLE setup_links (
    hash TEXT PRIMARY KEY
);

CREATE TABLE audit (
    id INTEGER PRIMARY KEY,
    at BIGINT NOT NULL,
    account BIGINT,
    actor TEXT NOT NULL,
    by_admin BIGINT NOT NULL,
    via TEXT NOT NULL,
    command TEXT,
    verdict TEXT NOT NULL,
    summary TEXT NOT NULL
);
CREATE INDEX audit_by_verdict ON audit (verdict, id);

-- `account` is 0 for the command line.
CREATE TABLE command_results (
    account BIGINT NOT NULL,
    idempotency_key TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    data BLOB NOT NULL,
    stored_at BIGINT NOT NULL,
    PRIMARY KEY (account, idempotency_key)
);
CREATE INDEX command_results_by_age ON command_results (stored_at);

CREATE TABLE command_queue (
    id INTEGER PRIMARY KEY,
    queued_at BIGINT NOT NULL,
    data BLOB NOT NULL,
    result BLOB
);

CREATE TABLE world_lease (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    fence BIGINT NOT NULL,
    expires_at BIGINT NOT NULL
);
INSERT INTO world_lease (id, fence, expires_at) VALUES (1, 0, 0);

CREATE TABLE records (
    kind TEXT NOT NULL,
    id BIGINT NOT NULL,
    data BLOB NOT NULL,
    PRIMARY KEY (kind, id)
);

CREATE TABLE public_records (
    kind TEXT NOT NULL,
    id BIGINT NOT NULL,
    data BLOB NOT NULL,
    PRIMARY KEY (kind, id)
);

CREATE TABLE public_feed (
    id INTEGER PRIMARY KEY,
    stored_at BIGINT NOT NULL,
    kind TEXT NOT NULL,
    notable BIGINT NOT NULL,
    story TEXT,
    data BLOB NOT NULL
);
CREATE INDEX public_feed_by_kind ON public_feed (kind, id);
CREATE INDEX public_feed_by_rank ON public_feed (notable, id);
CREATE INDEX public_feed_by_story ON public_feed (story, id) WHERE story IS NOT NULL;

CREATE TABLE public_feed_cast (
    resident BIGINT NOT NULL,
    entry BIGINT NOT NULL,
    PRIMARY KEY (resident, entry)
) WITHOUT ROWID;

CREATE TABLE staff_feed (
    id INTEGER PRIMARY KEY,
    stored_at BIGINT NOT NULL,
    kind TEXT NOT NULL,
    notable BIGINT NOT NULL,
    story TEXT,
    data BLOB NOT NULL
);
CREATE INDEX staff_feed_by_kind ON staff_feed (kind, id);
CREATE INDEX staff_feed_by_rank ON staff_feed (notable, id);
CREATE INDEX staff_feed_by_story ON staff_feed (story, id) WHERE story IS NOT NULL;

CREATE TABLE staff_feed_cast (
    resident BIGINT NOT NULL,
    entry BIGINT NOT NULL,
    PRIMARY KEY (resident, entry)
) WITHOUT ROWID;
