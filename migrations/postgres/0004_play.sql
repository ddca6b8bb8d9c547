CREATE TABLE characters (
    id BIGINT PRIMARY KEY,
    account BIGINT NOT NULL REFERENCES accounts (id) ON DELETE CASCADE,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL UNIQUE,
    class TEXT NOT NULL,
    ancestry TEXT NOT NULL,
    cloak TEXT NOT NULL,
    level BIGINT NOT NULL
);
CREATE INDEX characters_by_account ON characters (account);

-- `data` is the plan for its next run.
CREATE TABLE play_groups (
    id BIGINT PRIMARY KEY,
    data BYTEA NOT NULL
);

-- An account that has never played has no row. Whoever `joined` a group first leads it.
CREATE TABLE players (
    account BIGINT PRIMARY KEY REFERENCES accounts (id) ON DELETE CASCADE,
    character_id BIGINT REFERENCES characters (id) ON DELETE SET NULL,
    group_id BIGINT REFERENCES play_groups (id) ON DELETE SET NULL,
    joined BIGINT NOT NULL,
    watchable BIGINT NOT NULL,
    muted_until BIGINT NOT NULL,
    ban TEXT,
    notice TEXT
);
CREATE INDEX players_by_group ON players (group_id);

CREATE TABLE invitations (
    id BIGINT PRIMARY KEY,
    group_id BIGINT NOT NULL REFERENCES play_groups (id) ON DELETE CASCADE,
    account BIGINT NOT NULL REFERENCES accounts (id) ON DELETE CASCADE,
    inviter TEXT NOT NULL,
    invitee TEXT NOT NULL,
    expires_at BIGINT NOT NULL,
    UNIQUE (group_id, account)
);
CREATE INDEX invitations_by_account ON invitations (account);

-- With an account it resets that one's password. Any other lets `uses` people register, and with a
-- group it also leads into that.
CREATE TABLE links (
    hash TEXT PRIMARY KEY,
    account BIGINT REFERENCES accounts (id) ON DELETE CASCADE,
    group_id BIGINT REFERENCES play_groups (id) ON DELETE CASCADE,
    uses BIGINT NOT NULL,
    expires_at BIGINT NOT NULL
);

-- `name` is the one that they were blocked by.
CREATE TABLE blocks (
    account BIGINT NOT NULL REFERENCES accounts (id) ON DELETE CASCADE,
    blocked BIGINT NOT NULL REFERENCES accounts (id) ON DELETE CASCADE,
    name TEXT NOT NULL,
    PRIMARY KEY (account, blocked)
);

CREATE TABLE player_reports (
    id BIGINT PRIMARY KEY,
    at BIGINT NOT NULL,
    reporter BIGINT NOT NULL REFERENCES accounts (id) ON DELETE CASCADE,
    reported BIGINT NOT NULL REFERENCES accounts (id) ON DELETE CASCADE,
    reason TEXT NOT NULL
);

-- A character's side of a tie. The resident's is in the world's records.
CREATE TABLE acquaintances (
    character_id BIGINT NOT NULL REFERENCES characters (id) ON DELETE CASCADE,
    resident BIGINT NOT NULL,
    trust BIGINT NOT NULL,
    boss TEXT NOT NULL,
    merit TEXT NOT NULL,
    PRIMARY KEY (character_id, resident)
);

-- `revision` is the counter named play, as of the last change that its room must follow.
CREATE TABLE runs (
    id BIGINT PRIMARY KEY,
    kind TEXT NOT NULL,
    group_id BIGINT,
    policy TEXT NOT NULL,
    state TEXT NOT NULL,
    is_public BIGINT NOT NULL,
    revision BIGINT NOT NULL,
    epoch BIGINT NOT NULL,
    attempts BIGINT NOT NULL,
    bosses_defeated BIGINT NOT NULL,
    started_at BIGINT NOT NULL,
    ended_at BIGINT,
    data BYTEA NOT NULL
);
CREATE INDEX runs_by_state ON runs (state, group_id);
CREATE INDEX runs_by_revision ON runs (revision);

-- Who sat where. A player's name is their character's, so it goes when that does.
CREATE TABLE run_sitters (
    run BIGINT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    seat BIGINT NOT NULL,
    tenure BIGINT NOT NULL,
    is_current BIGINT NOT NULL,
    is_human BIGINT NOT NULL,
    is_watchable BIGINT NOT NULL,
    account BIGINT REFERENCES accounts (id) ON DELETE SET NULL,
    character_id BIGINT REFERENCES characters (id) ON DELETE SET NULL,
    resident BIGINT,
    name TEXT NOT NULL,
    class TEXT NOT NULL,
    cloak TEXT NOT NULL,
    aggression BIGINT NOT NULL,
    PRIMARY KEY (run, seat, tenure)
);
CREATE INDEX run_sitters_by_account ON run_sitters (account, run);

-- It names no run by a key, so that a late leaf of one room cannot fail a commit of them all.
CREATE TABLE run_ledger (
    run BIGINT NOT NULL,
    epoch BIGINT NOT NULL,
    serial BIGINT NOT NULL,
    data BYTEA NOT NULL,
    PRIMARY KEY (run, epoch, serial)
);

-- What the world has to learn of a run, once. `waiting` orders those that it has not, and is then null.
CREATE TABLE run_outcomes (
    run BIGINT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    name TEXT NOT NULL,
    waiting BIGINT,
    data BYTEA NOT NULL,
    PRIMARY KEY (run, name)
);
CREATE INDEX run_outcomes_waiting ON run_outcomes (waiting) WHERE waiting IS NOT NULL;

-- A replay is here or in public_replays, and moves when its run's visibility changes.
CREATE TABLE replays (
    run BIGINT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    attempt BIGINT NOT NULL,
    place BIGINT NOT NULL,
    data BYTEA NOT NULL,
    PRIMARY KEY (run, attempt, place)
);

CREATE TABLE public_runs (
    id BIGINT PRIMARY KEY REFERENCES runs (id) ON DELETE CASCADE,
    is_live BIGINT NOT NULL,
    data BYTEA NOT NULL
);
CREATE INDEX public_runs_by_state ON public_runs (is_live, id);

CREATE TABLE public_replays (
    run BIGINT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    attempt BIGINT NOT NULL,
    place BIGINT NOT NULL,
    data BYTEA NOT NULL,
    PRIMARY KEY (run, attempt, place)
);
