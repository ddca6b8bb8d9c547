-- A whisper from the command line has no account.
CREATE TABLE whispers (
    id INTEGER PRIMARY KEY,
    account BIGINT REFERENCES accounts (id) ON DELETE CASCADE,
    character_id BIGINT REFERENCES characters (id) ON DELETE CASCADE,
    resident BIGINT NOT NULL,
    is_staff BIGINT NOT NULL,
    asked_at BIGINT NOT NULL,
    data BLOB NOT NULL
);
CREATE INDEX whispers_by_resident ON whispers (resident, id);
CREATE INDEX whispers_by_account ON whispers (account);
CREATE INDEX whispers_by_character ON whispers (character_id);
CREATE INDEX whispers_by_age ON whispers (asked_at);

-- What waits for a model, and then for the world. `attempts` counts leases, and fences the answer.
CREATE TABLE mind_requests (
    id INTEGER PRIMARY KEY,
    whisper BIGINT REFERENCES whispers (id) ON DELETE CASCADE,
    resident BIGINT NOT NULL,
    priority BIGINT NOT NULL,
    attempts BIGINT NOT NULL,
    leased_until BIGINT NOT NULL,
    expires_at BIGINT NOT NULL,
    prompt BIGINT,
    data BLOB NOT NULL,
    answer BLOB
);

-- Each call, for an admin to inspect. One about a whisper goes when that does.
CREATE TABLE model_prompts (
    id INTEGER PRIMARY KEY,
    whisper BIGINT REFERENCES whispers (id) ON DELETE CASCADE,
    at BIGINT NOT NULL,
    data BLOB NOT NULL
);
CREATE INDEX model_prompts_by_whisper ON model_prompts (whisper);
CREATE INDEX model_prompts_by_age ON model_prompts (at);

-- The budget's ledger, by the minute in which calls began.
CREATE TABLE model_usage (
    at BIGINT NOT NULL,
    purpose TEXT NOT NULL,
    calls BIGINT NOT NULL,
    failures BIGINT NOT NULL,
    tokens BIGINT NOT NULL,
    milliseconds BIGINT NOT NULL,
    PRIMARY KEY (at, purpose)
);

-- Deleted characters and accounts, whose whispers the world has yet to forget.
CREATE TABLE erasures (
    id INTEGER PRIMARY KEY,
    account BIGINT NOT NULL,
    character_id BIGINT
);
