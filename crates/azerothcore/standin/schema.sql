-- The parts of AzerothCore's and Playerbots' databases that Emberwake reads, with their real names and types.

DROP DATABASE IF EXISTS {prefix}_characters;
DROP DATABASE IF EXISTS {prefix}_auth;
DROP DATABASE IF EXISTS {prefix}_playerbots;
DROP DATABASE IF EXISTS {prefix}_world;
CREATE DATABASE {prefix}_characters CHARACTER SET utf8mb4 COLLATE utf8mb4_unicode_ci;
CREATE DATABASE {prefix}_auth CHARACTER SET utf8mb4 COLLATE utf8mb4_unicode_ci;
CREATE DATABASE {prefix}_playerbots CHARACTER SET utf8mb4 COLLATE utf8mb4_unicode_ci;
CREATE DATABASE {prefix}_world CHARACTER SET utf8mb4 COLLATE utf8mb4_unicode_ci;

CREATE TABLE {prefix}_characters.characters (
  guid INT UNSIGNED NOT NULL DEFAULT 0 PRIMARY KEY,
  account INT UNSIGNED NOT NULL DEFAULT 0,
  name VARCHAR(12) COLLATE utf8mb4_bin NOT NULL,
  race TINYINT UNSIGNED NOT NULL DEFAULT 0,
  class TINYINT UNSIGNED NOT NULL DEFAULT 0,
  gender TINYINT UNSIGNED NOT NULL DEFAULT 0,
  level TINYINT UNSIGNED NOT NULL DEFAULT 0,
  position_x FLOAT NOT NULL DEFAULT 0,
  position_y FLOAT NOT NULL DEFAULT 0,
  position_z FLOAT NOT NULL DEFAULT 0,
  map SMALLINT UNSIGNED NOT NULL DEFAULT 0,
  instance_id INT UNSIGNED NOT NULL DEFAULT 0,
  online TINYINT UNSIGNED NOT NULL DEFAULT 0,
  logout_time INT UNSIGNED NOT NULL DEFAULT 0,
  zone SMALLINT UNSIGNED NOT NULL DEFAULT 0,
  health INT UNSIGNED NOT NULL DEFAULT 0,
  deleteInfos_Account INT UNSIGNED NULL,
  deleteInfos_Name VARCHAR(12) NULL,
  deleteDate INT UNSIGNED NULL,
  KEY idx_account (account),
  KEY idx_online (online),
  KEY idx_name (name)
);

CREATE TABLE {prefix}_characters.guild (
  guildid INT UNSIGNED NOT NULL DEFAULT 0 PRIMARY KEY,
  name VARCHAR(24) NOT NULL DEFAULT '',
  leaderguid INT UNSIGNED NOT NULL DEFAULT 0,
  info VARCHAR(500) NOT NULL DEFAULT '',
  motd VARCHAR(128) NOT NULL DEFAULT '',
  createdate INT UNSIGNED NOT NULL DEFAULT 0
);

CREATE TABLE {prefix}_characters.guild_member (
  guildid INT UNSIGNED NOT NULL,
  guid INT UNSIGNED NOT NULL,
  `rank` TINYINT UNSIGNED NOT NULL DEFAULT 0,
  UNIQUE KEY guid_key (guid),
  KEY guildid_key (guildid)
);

CREATE TABLE {prefix}_characters.`groups` (
  guid INT UNSIGNED NOT NULL PRIMARY KEY,
  leaderGuid INT UNSIGNED NOT NULL,
  groupType TINYINT UNSIGNED NOT NULL DEFAULT 0
);

CREATE TABLE {prefix}_characters.group_member (
  guid INT UNSIGNED NOT NULL,
  memberGuid INT UNSIGNED NOT NULL PRIMARY KEY,
  memberFlags TINYINT UNSIGNED NOT NULL DEFAULT 0,
  subgroup TINYINT UNSIGNED NOT NULL DEFAULT 0,
  roles TINYINT UNSIGNED NOT NULL DEFAULT 0
);

CREATE TABLE {prefix}_auth.account (
  id INT UNSIGNED NOT NULL AUTO_INCREMENT PRIMARY KEY,
  username VARCHAR(32) NOT NULL DEFAULT '',
  UNIQUE KEY idx_username (username)
);

CREATE TABLE {prefix}_playerbots.playerbots_account_type (
  account_id INT UNSIGNED NOT NULL PRIMARY KEY,
  account_type TINYINT UNSIGNED NOT NULL DEFAULT 0,
  assignment_date TIMESTAMP NOT NULL DEFAULT CURRENT_TIMESTAMP
);

CREATE TABLE {prefix}_world.quest_template (
  ID INT UNSIGNED NOT NULL DEFAULT 0 PRIMARY KEY,
  LogTitle TEXT NULL
);
