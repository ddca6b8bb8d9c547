-- Emberwake's tables, for the characters database. Applying this again changes nothing.
-- Every time is the database's own UNIX_TIMESTAMP().

-- From the game. A row with a slot replaces the last one in that slot. Any other has a serial, by which the script
-- reads it back. The body is JSON.
CREATE TABLE IF NOT EXISTS emberwake_events (
  id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  slot VARCHAR(32) NULL UNIQUE,
  serial VARCHAR(64) NULL UNIQUE,
  kind VARCHAR(16) NOT NULL,
  at BIGINT NOT NULL,
  body MEDIUMBLOB NOT NULL,
  acknowledged_at BIGINT NULL,
  KEY unread (acknowledged_at, id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_unicode_ci;

-- To the game. These are data, never code.
CREATE TABLE IF NOT EXISTS emberwake_commands (
  id VARCHAR(64) NOT NULL PRIMARY KEY,
  verb VARCHAR(16) NOT NULL,
  guid BIGINT NOT NULL,
  name VARBINARY(255) NOT NULL,
  account BIGINT NOT NULL,
  other_guid BIGINT NOT NULL DEFAULT 0,
  other_name VARBINARY(255) NOT NULL DEFAULT '',
  target BIGINT NOT NULL DEFAULT 0,
  text BLOB NULL,
  issued_at BIGINT NOT NULL,
  expires_at BIGINT NOT NULL,
  KEY expiry (expires_at)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_unicode_ci;

-- What became of each command. The claimant is the one load of the script that may act on it.
CREATE TABLE IF NOT EXISTS emberwake_receipts (
  command VARCHAR(64) NOT NULL PRIMARY KEY,
  outcome VARCHAR(24) NOT NULL,
  at BIGINT NOT NULL,
  acknowledged_at BIGINT NULL,
  claimant VARCHAR(36) NOT NULL DEFAULT '',
  KEY unread (acknowledged_at),
  KEY by_outcome (outcome)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_unicode_ci;

-- Bots that died under hardcore rules, and are kept logged out.
CREATE TABLE IF NOT EXISTS emberwake_retired (
  guid BIGINT NOT NULL PRIMARY KEY,
  name VARBINARY(255) NOT NULL,
  account BIGINT NOT NULL
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_unicode_ci;
