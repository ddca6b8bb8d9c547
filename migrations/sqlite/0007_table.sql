-- `revision` rises with every change to its steps.
CREATE TABLE game_tables (
    id INTEGER PRIMARY KEY,
    gm BIGINT NOT NULL REFERENCES accounts (id) ON DELETE CASCADE,
    revision BIGINT NOT NULL,
    data BLOB NOT NULL
);
CREATE INDEX game_tables_by_gm ON game_tables (gm);

CREATE TABLE table_guests (
    table_id BIGINT NOT NULL REFERENCES game_tables (id) ON DELETE CASCADE,
    account BIGINT NOT NULL REFERENCES accounts (id) ON DELETE CASCADE,
    role TEXT NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (table_id, account)
);
CREATE INDEX table_guests_by_account ON table_guests (account);

CREATE TABLE table_steps (
    table_id BIGINT NOT NULL REFERENCES game_tables (id) ON DELETE CASCADE,
    number BIGINT NOT NULL,
    data BLOB NOT NULL,
    PRIMARY KEY (table_id, number)
);

CREATE TABLE table_pictures (
    table_id INTEGER PRIMARY KEY REFERENCES game_tables (id) ON DELETE CASCADE,
    data BLOB NOT NULL
);

-- One with no owner is the staff's. `experience` is 0 for a character.
CREATE TABLE table_sheets (
    id INTEGER PRIMARY KEY,
    owner BIGINT REFERENCES accounts (id) ON DELETE CASCADE,
    name TEXT NOT NULL,
    about TEXT NOT NULL,
    experience BIGINT NOT NULL,
    data BLOB NOT NULL
);
CREATE INDEX table_sheets_by_owner ON table_sheets (owner);
