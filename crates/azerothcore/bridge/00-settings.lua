-- Emberwake's bridge for AzerothCore with mod-ale and Playerbots.
--
-- Apply emberwake.sql to the characters database, and put this file in the server's lua_scripts folder.
-- It reports what bots do, and carries out a fixed set of verbs on bots. It never runs code from a table.

local settings = {
  -- AiPlayerbot.RandomBotAccountPrefix. A bot account is named this and a number.
  bot_account_prefix = "rndbot",
  -- AiPlayerbot.CommandPrefix. If it is set, only whispers that start with it are taken for bot commands.
  command_prefix = "",
  -- Bots that are never kept logged out, such as { "Aldric", "Mira" }.
  protected_names = {},
}
