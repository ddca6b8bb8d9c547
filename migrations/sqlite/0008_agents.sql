-- Several agents may be made for one resident. One of them at most holds the seat.
CREATE TABLE agents (
    id INTEGER PRIMARY KEY,
    token_hash TEXT NOT NULL UNIQUE,
    data BLOB NOT NULL
);

-- `revision` rises whenever its holder should look again.
CREATE TABLE agent_seats (
    resident INTEGER PRIMARY KEY,
    agent BIGINT NOT NULL UNIQUE REFERENCES agents (id) ON DELETE CASCADE,
    revision BIGINT NOT NULL,
    data BLOB NOT NULL
);

-- Only rooms that are still waiting.
CREATE TABLE agent_quorums (
    room TEXT PRIMARY KEY,
    quorum BIGINT NOT NULL
);

CREATE TABLE agent_tasks (
    id INTEGER PRIMARY KEY,
    ended_at BIGINT,
    data BLOB NOT NULL
);
CREATE INDEX agent_tasks_by_end ON agent_tasks (ended_at);

CREATE TABLE agent_grants (
    id INTEGER PRIMARY KEY,
    agent BIGINT NOT NULL REFERENCES agents (id) ON DELETE CASCADE,
    data BLOB NOT NULL
);
CREATE INDEX agent_grants_by_agent ON agent_grants (agent);

CREATE TABLE agent_runs (
    id INTEGER PRIMARY KEY,
    agent BIGINT NOT NULL REFERENCES agents (id) ON DELETE CASCADE,
    is_free BIGINT NOT NULL,
    is_open BIGINT NOT NULL,
    reserved_at BIGINT NOT NULL,
    data BLOB NOT NULL
);
CREATE INDEX agent_runs_by_agent ON agent_runs (agent, is_free, reserved_at);
CREATE INDEX agent_runs_by_state ON agent_runs (is_open);
CREATE INDEX agent_runs_by_age ON agent_runs (reserved_at);

-- A whisper and its answer go when the player erases it. `awaits` is the resident who has yet to answer one.
-- It is declined once a run has read it and given no answer.
CREATE TABLE agent_messages (
    id INTEGER PRIMARY KEY,
    room TEXT,
    whisper BIGINT REFERENCES whispers (id) ON DELETE CASCADE,
    awaits BIGINT,
    is_declined BIGINT NOT NULL DEFAULT 0,
    sent_at BIGINT NOT NULL,
    data BLOB NOT NULL
);
CREATE INDEX agent_messages_by_room ON agent_messages (room, id);
CREATE INDEX agent_messages_by_whisper ON agent_messages (whisper);
CREATE INDEX agent_messages_by_debt ON agent_messages (awaits);
CREATE INDEX agent_messages_by_age ON agent_messages (sent_at);

-- What is unread. `run` has set it aside.
CREATE TABLE agent_inboxes (
    resident BIGINT NOT NULL,
    message BIGINT NOT NULL REFERENCES agent_messages (id) ON DELETE CASCADE,
    room TEXT,
    task BIGINT,
    wakes BIGINT NOT NULL,
    run BIGINT REFERENCES agent_runs (id) ON DELETE SET NULL,
    PRIMARY KEY (resident, message)
);
CREATE INDEX agent_inboxes_by_message ON agent_inboxes (message);
CREATE INDEX agent_inboxes_by_run ON agent_inboxes (run);

-- Residents who were put on a table, with the turn that their agent was last told of, and by which message.
CREATE TABLE table_residents (
    table_id BIGINT NOT NULL REFERENCES game_tables (id) ON DELETE CASCADE,
    resident BIGINT NOT NULL,
    turn BIGINT,
    message BIGINT,
    PRIMARY KEY (table_id, resident)
);
CREATE INDEX table_residents_by_resident ON table_residents (resident);
