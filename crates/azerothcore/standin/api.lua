-- The globals and methods that mod-ale gives a script, as far as the bridge needs them.
local fail = require("fail")
local playerbots = require("playerbots")

local HORDE_RACES = { [2] = true, [5] = true, [6] = true, [8] = true, [10] = true }
local UNIT_STATE_IN_FLIGHT = 0x100
local CHAT_MSG_WHISPER = 7
local PARTY_SIZE = 5

local function field(name)
  return { "", function(object) return object[name] end }
end

local function flag(name)
  return { "", function(object) return object[name] == true end }
end

local function define_queries(engine)
  local function value(result, column)
    if column >= result.width then
      fail("column %d of a result with %d columns, counted from 0", column, result.width)
    end
    return result.rows[result.at] and result.rows[result.at][column + 1]
  end
  engine:class("Int64", {}, true)
  engine:class("Query", {
    GetColumnCount = field("width"),
    GetString = { "uint", function(result, column) return (value(result, column) or ""):match("^[^%z]*") end },
    GetUInt32 = { "uint", function(result, column) return tonumber(value(result, column) or 0) end },
    GetUInt64 = { "uint", function(result, column)
      return engine:handle("Int64", { digits = value(result, column) or "0" })
    end },
    NextRow = { "", function(result)
      result.at = result.at + 1
      return result.at <= #result.rows
    end },
  }, true)
  for name, which in pairs({ CharDBQuery = "characters", AuthDBQuery = "auth", WorldDBQuery = "world" }) do
    engine:global(name, "string", function(statement)
      engine.queries = engine.queries + 1
      if engine:refuses(statement) then
        return nil
      end
      local rows, columns = engine.database:run(which, statement)
      return columns and rows[1] and engine:handle("Query", { rows = rows, width = #columns, at = 1 }) or nil
    end)
  end
  engine:global("CharDBExecute", "string", function(statement)
    engine.queries = engine.queries + 1
    if not engine:refuses(statement) then
      engine:write_later(statement)
    end
  end)
end

local function define_callbacks(engine, log)
  for name, kind in pairs({ RegisterPlayerEvent = "player", RegisterServerEvent = "server" }) do
    engine:global(name, "uint function", function(event, hook)
      engine.hooks[kind][event] = engine.hooks[kind][event] or {}
      table.insert(engine.hooks[kind][event], hook)
    end)
  end
  engine:global("CreateLuaEvent", "function uint uint?", function(callback, delay_ms, repeats)
    local id = #engine.timers + 1
    engine.timers[id] = {
      id = id, callback = callback, delay_ms = delay_ms, due_ms = engine.now_ms + delay_ms, repeats = repeats or 1,
      left = repeats == 0 and math.huge or repeats or 1,
    }
    return id
  end)
  for name, level in pairs({ PrintInfo = "info", PrintError = "error" }) do
    engine:global(name, "string", function(line) log[#log + 1] = { level = level, text = line } end)
  end
end

local function define_lookups(engine, world)
  engine:class("Guid", {}, true)
  engine:global("GetPlayerGUID", "uint", function(low) return engine:handle("Guid", { low = low, player = true }) end)
  engine:global("GetGUIDLow", "Guid", function(guid) return guid.low end)
  engine:global("GetPlayerByGUID", "Guid", function(guid)
    local character = guid.player and world.characters[guid.low]
    return character and character.online and not character.between_maps and engine:handle("Player", character) or nil
  end)
  engine:global("GetPlayersInWorld", "", function()
    local in_world = {}
    for _, character in ipairs(world:online()) do
      in_world[#in_world + 1] = not character.between_maps and character or nil
    end
    return engine:handles("Player", in_world)
  end)
end

local function define_groups(engine, world)
  engine:class("Group", {
    GetGUID = { "", function(group) return engine:handle("Guid", { low = group.id }) end },
    GetMembersCount = { "", function(group) return #group.members end },
    GetMembers = { "", function(group)
      local online = {}
      for _, member in ipairs(group.members) do
        online[#online + 1] = member.online and member or nil
      end
      return engine:handles("Player", online)
    end },
    IsRaidGroup = flag("raid"),
    IsBGGroup = flag("battleground"),
    IsLFGGroup = flag("dungeon_finder"),
    AddMember = { "Player", function(group, character)
      if world.stubborn or character.group or not group.raid and #group.members >= PARTY_SIZE then
        return false
      end
      world:join_group(group, character)
      return true
    end },
  })
  engine:class("Guild", {
    GetId = field("id"),
    AddMember = { "Player uint?", function(guild, character, rank)
      if not world.stubborn and not character.guild then
        world:join_guild(guild, character, rank)
      end
    end },
  })
end

local function player_methods(engine, world)
  return {
    GetGUIDLow = field("guid"), GetName = field("name"), GetAccountId = field("account"), GetLevel = field("level"),
    GetMapId = field("map"), GetZoneId = field("zone"), GetInstanceId = field("instance"), GetX = field("x"),
    GetY = field("y"), GetPhaseMask = field("phase"), IsAlive = flag("alive"), IsInCombat = flag("combat"),
    GetTeam = { "", function(character) return HORDE_RACES[character.race] and 1 or 0 end },
    HasUnitState = { "uint", function(character, state) return state == UNIT_STATE_IN_FLIGHT and character.flying end },
    -- As in the game, this ignores maps.
    GetExactDistance = { "Player", function(one, other)
      return math.sqrt((one.x - other.x) ^ 2 + (one.y - other.y) ^ 2 + (one.z - other.z) ^ 2)
    end },
    GetGroup = { "", function(character) return engine:handle("Group", character.group) end },
    GetGuild = { "", function(character) return engine:handle("Guild", character.guild) end },
    IsInGuild = { "", function(character) return character.guild ~= nil end },
    -- The guildless have rank 0 too.
    GetGuildRank = { "", function(character) return character.rank or 0 end },
    GroupCreate = { "Player", function(leader, invited)
      if not world.stubborn and not leader.group and not invited.group then
        world:join_group(world:create_group(leader), invited)
        return engine:handle("Group", leader.group)
      end
    end },
    RemoveFromGroup = { "", function(character)
      if not world.stubborn then
        world:leave_group(character)
      end
    end },
    Say = { "string uint", function(speaker, message, language)
      world:say(speaker, message, language)
      world:show(speaker, message)
    end },
    Whisper = { "string uint Player", function(sender, message, language, receiver)
      world:whisper(sender, message, language, receiver)
      world:show(sender, message, receiver)
    end },
    SendChatMessageToPlayer = { "uint uint string Player", function(sender, kind, _, message, receiver)
      world:show(sender, message, kind == CHAT_MSG_WHISPER and receiver or nil)
    end },
  }
end

return function(engine, world, generation, log)
  define_queries(engine)
  define_callbacks(engine, log)
  define_lookups(engine, world)
  define_groups(engine, world)
  engine:class("Quest", { GetId = field("id") })
  engine:class("Creature", {
    GetEntry = field("entry"), GetName = field("name"), IsDungeonBoss = flag("boss"), IsWorldBoss = flag("world_boss"),
  })
  local methods = player_methods(engine, world)
  playerbots.define(engine, world, generation, methods)
  engine:class("Player", methods)
  engine.globals.Player = engine.classes.Player.methods
end
