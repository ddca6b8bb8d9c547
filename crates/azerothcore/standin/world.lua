-- The core's part: characters, groups and guilds, the hooks they fire, and the rows they leave.
local Database = require("database")
local fail = require("fail")

local World = {}
World.__index = World

local EVENT = { login = 3, logout = 4, killed_creature = 7, chat = 18, whisper = 19, zone = 27 }
local CHAT_MSG_SAY, CHAT_MSG_WHISPER = 1, 7
local LANG_ADDON = 0xFFFFFFFF
local LOWEST_GUILD_RANK = 4
-- Account, group and guild numbers are kept apart from guids, so that a mix-up shows.
local FIRST_ACCOUNT, FIRST_GROUP, FIRST_GUILD = 100000, 500, 70

local DEFAULTS = {
  race = 1, class = 1, level = 10, map = 0, zone = 12, x = -9465, y = 62, z = 56, instance = 0, phase = 1,
  alive = true, combat = false, flying = false,
}

function World.new(database, engine)
  return setmetatable({
    database = database, engine = engine, characters = {}, by_name = {}, accounts = {}, said = {}, logging_in = {},
    last_guid = 0, last_account = FIRST_ACCOUNT, last_group = FIRST_GROUP, last_guild = FIRST_GUILD,
  }, World)
end

function World:named(name)
  return self.by_name[name] or fail("no character is named %s", tostring(name))
end

-- Fires a hook whose first argument is a player, followed by plain values.
function World:fire(event, character, one, two)
  self.engine:fire(event, function() return self.engine:handle("Player", character), one, two end)
end

local function insert(database, which, into, rows)
  if rows[1] then
    database:run(which, ("INSERT INTO %s VALUES %s"):format(into, table.concat(rows, ",")))
  end
end

-- `kind` is bot, human, or alt: a human's character that Playerbots plays. All start offline.
function World:create(kind, descriptions)
  local created, rows, accounts, bot_accounts = {}, {}, {}, {}
  for index, given in ipairs(descriptions) do
    local character = { kind = kind, name = given.name, guid = given.guid or self.last_guid + 1, values = {} }
    if not given.name or self.by_name[given.name] or self.characters[character.guid] then
      fail("a character needs a name and a guid of its own: %s", tostring(given.name))
    end
    for key, default in pairs(DEFAULTS) do
      character[key] = given[key] == nil and default or given[key] or false
    end
    character.account = given.account or self.last_account + 1
    if not self.accounts[character.account] then
      self.accounts[character.account], self.last_account = true, math.max(self.last_account, character.account)
      local username = given.username or (kind == "bot" and "RNDBOT" or "PLAYER") .. character.account
      accounts[#accounts + 1] = Database.fill("(?, ?)", character.account, username)
      bot_accounts[#bot_accounts + 1] = kind == "bot" and Database.fill("(?, 1)", character.account) or nil
    end
    self.characters[character.guid], self.by_name[character.name] = character, character
    self.last_guid, created[index] = math.max(self.last_guid, character.guid), character
    rows[index] = Database.fill("(?, ?, ?, ?, ?)",
      character.guid, character.account, character.name, character.race, character.class)
  end
  insert(self.database, "auth", "account (id, username)", accounts)
  insert(self.database, "playerbots", "playerbots_account_type (account_id, account_type)", bot_accounts)
  insert(self.database, "characters", "characters (guid, account, name, race, class)", rows)
  self:save(created)
  return created
end

function World:save(characters)
  local rows = {}
  for index, c in ipairs(characters) do
    rows[index] = Database.fill("(?, '', ?, ?, ?, ?, ?, ?, ?, ?)",
      c.guid, c.level, c.map, c.zone, c.x, c.y, c.z, c.instance, c.alive and 100 or 0)
  end
  if rows[1] then
    self.database:run("characters", [[
      INSERT INTO characters (guid, name, level, map, zone, position_x, position_y, position_z, instance_id, health)
      VALUES ]] .. table.concat(rows, ",") .. [[ ON DUPLICATE KEY UPDATE level = VALUES(level), map = VALUES(map),
      zone = VALUES(zone), position_x = VALUES(position_x), position_y = VALUES(position_y),
      position_z = VALUES(position_z), instance_id = VALUES(instance_id), health = VALUES(health)]])
  end
end

function World:online()
  local online = {}
  for _, character in pairs(self.characters) do
    online[#online + 1] = character.online and character or nil
  end
  table.sort(online, function(one, other) return one.guid < other.guid end)
  return online
end

-- Playerbots fills its ranks with any offline bot that has no "logout" mark.
function World:eligible_for_rotation()
  local eligible = {}
  for _, c in pairs(self.characters) do
    eligible[#eligible + 1] = c.kind == "bot" and not c.online and c.values.logout ~= 1 and c or nil
  end
  return eligible
end

function World.reset_strategies(character)
  character.strategies = { follow = true, emote = true, grind = character.random, ["new rpg"] = character.random }
end

-- A bot that a script logs in is outside Playerbots' rotation, and so no "random bot".
function World:login(characters, outside_rotation)
  local guids = {}
  for _, character in ipairs(characters) do
    if not character.online then
      guids[#guids + 1], character.online = character.guid, true
      character.random = character.kind == "bot" and not outside_rotation or nil
      self:fire(EVENT.zone, character, character.zone, 0)
      self:fire(EVENT.login, character)
      -- Playerbots attaches its AI only after the hook.
      character.has_ai = character.kind ~= "human"
      World.reset_strategies(character)
    end
  end
  if guids[1] then
    self.database:run("characters",
      "UPDATE characters SET online = 1 WHERE guid IN (" .. table.concat(guids, ",") .. ")")
  end
end

function World:logout(character)
  if not character.online then
    return
  end
  character.has_ai, character.random, character.master = false, nil, nil
  self:fire(EVENT.logout, character)
  character.online, character.freed_in = false, self.engine.depth > 0 and self.engine.callback or nil
  for _, member in ipairs(character.group and character.group.members or {}) do
    if member.master == character then
      member.master = nil
      World.reset_strategies(member)
    end
  end
  self:save({ character })
  self.database:write("characters", "UPDATE characters SET online = 0, logout_time = UNIX_TIMESTAMP() WHERE guid = ?",
    character.guid)
end

-- As the core does when it keeps deleted characters: the row stays, without its name and account.
function World:delete(character)
  self:logout(character)
  self:leave_group(character)
  self.database:write("characters", "DELETE FROM guild_member WHERE guid = ?", character.guid)
  self.database:write("characters", [[
    UPDATE characters SET deleteInfos_Name = name, deleteInfos_Account = account, deleteDate = UNIX_TIMESTAMP(),
    name = '', account = 0 WHERE guid = ?]], character.guid)
  self.characters[character.guid], self.by_name[character.name] = nil, nil
end

function World:create_group(leader)
  self.last_group = self.last_group + 1
  local group = { id = self.last_group, members = {} }
  self.database:write("characters", "INSERT INTO `groups` (guid, leaderGuid) VALUES (?, ?)", group.id, leader.guid)
  self:join_group(group, leader)
  return group
end

function World:join_group(group, character)
  group.members[#group.members + 1], character.group = character, group
  self.database:write("characters", "INSERT INTO group_member (guid, memberGuid) VALUES (?, ?)",
    group.id, character.guid)
end

function World:leave_group(character)
  local group = character.group
  if not group then
    return
  end
  for index = #group.members, 1, -1 do
    if group.members[index] == character then
      table.remove(group.members, index)
    end
  end
  character.group = nil
  if character.master then
    character.master = nil
    World.reset_strategies(character)
  end
  self.database:write("characters", "DELETE FROM group_member WHERE memberGuid = ?", character.guid)
  if #group.members == 1 then
    self:leave_group(group.members[1])
  elseif #group.members == 0 then
    group.freed_in = self.engine.callback
    self.database:write("characters", "DELETE FROM `groups` WHERE guid = ?", group.id)
  else
    self.database:write("characters", "UPDATE `groups` SET leaderGuid = ? WHERE guid = ?",
      group.members[1].guid, group.id)
  end
end

function World:create_guild(name, leader)
  self.last_guild = self.last_guild + 1
  local guild = { id = self.last_guild, name = name }
  self.database:write("characters",
    "INSERT INTO guild (guildid, name, leaderguid, createdate) VALUES (?, ?, ?, UNIX_TIMESTAMP())",
    guild.id, name, leader.guid)
  self:join_guild(guild, leader, 0)
  return guild
end

function World:join_guild(guild, character, rank)
  character.guild, character.rank = guild, rank or LOWEST_GUILD_RANK
  self.database:write("characters", "REPLACE INTO guild_member (guildid, guid, `rank`) VALUES (?, ?, ?)",
    guild.id, character.guid, character.rank)
end

function World:slay(killer, creature)
  self.engine:fire(EVENT.killed_creature, function()
    return self.engine:handle("Player", killer), self.engine:handle("Creature", creature)
  end)
end

-- Records a line that the script sent to clients, if a client could take it.
function World:show(speaker, message, receiver)
  if #message > 255 or message:gsub("||", ""):find("[|%z\1-\31]") then
    fail("a client cannot be sent this chat line: %q", message)
  end
  self.said[#self.said + 1] = { from = speaker.name, to = receiver and receiver.name, text = message }
end

function World:say(speaker, message, language)
  self.engine:fire(EVENT.chat, function()
    return self.engine:handle("Player", speaker), message, CHAT_MSG_SAY, language
  end)
end

function World:whisper(sender, message, language, receiver)
  if receiver.has_ai then
    receiver.heard_by_ai = message
  end
  -- mod-ale gives addon traffic to a hook of its own.
  if language ~= LANG_ADDON then
    self.engine:fire(EVENT.whisper, function()
      local engine = self.engine
      return engine:handle("Player", sender), message, CHAT_MSG_WHISPER, language, engine:handle("Player", receiver)
    end)
  end
end

return World
