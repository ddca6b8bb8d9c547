-- The `game` that tests drive. Characters are given by name.
local Engine = require("engine")
local World = require("world")
local crowd = require("crowd")
local define_api = require("api")
local fail = require("fail")

local EVENT = {
  killed_player = 6, killed_by_creature = 8, level = 13, zone = 27, released_spirit = 35, resurrected = 36, quest = 54,
}
local SETTABLE = {
  map = true, zone = true, x = true, y = true, z = true, instance = true, phase = true, combat = true, flying = true,
  between_maps = true, has_ai = true,
}
local GROUP_TYPES = { battleground = 1, raid = 2, dungeon_finder = 8 }

local function add_population(game, world, crowds)
  -- An alt is a human's character that Playerbots plays.
  for _, kind in ipairs({ "bot", "human", "alt" }) do
    game[kind] = function(description)
      local created = world:create(kind, { description })
      world:login(description.online ~= false and created or {})
      return created[1].guid
    end
  end

  function game.crowd(count, seed)
    for _, bot in ipairs(crowd.create(world, count, seed or 1)) do
      crowds[#crowds + 1] = bot
    end
  end

  function game.login(name) world:login({ world:named(name) }) end
  function game.logout(name) world:logout(world:named(name)) end
  function game.delete(name) world:delete(world:named(name)) end
  function game.rotate() world:login(world:eligible_for_rotation()) end
  function game.save() world:save(world:online()) end

  -- Changes anything in SETTABLE. A bot of a crowd stays where it is put.
  function game.move(name, changes)
    local character = world:named(name)
    local zone = character.zone
    for key, value in pairs(changes) do
      character[SETTABLE[key] and key or fail("cannot set %s", key)] = value
    end
    character.life = nil
    if character.online and character.zone ~= zone then
      world:fire(EVENT.zone, character, character.zone, 0)
    end
  end
  game.set = game.move
end

local function add_deeds(game, world, engine)
  function game.level(name, level)
    local character = world:named(name)
    local before = character.level
    character.level = level
    world:fire(EVENT.level, character, before)
  end

  -- `cause` is a creature {entry=, name=}, or {player=name}, or nil for a death that fires no hook.
  function game.kill_bot(name, cause)
    local victim = world:named(name)
    victim.alive, victim.combat = false, false
    if cause then
      engine:fire(cause.player and EVENT.killed_player or EVENT.killed_by_creature, function()
        local killer = cause.player and engine:handle("Player", world:named(cause.player))
        return killer or engine:handle("Creature", cause), engine:handle("Player", victim)
      end)
    end
  end

  function game.release_spirit(name) world:fire(EVENT.released_spirit, world:named(name)) end

  function game.revive(name)
    world:named(name).alive = true
    world:fire(EVENT.resurrected, world:named(name))
  end

  -- The creature is {entry=, name=, boss=}.
  function game.slay(name, creature) world:slay(world:named(name), creature) end

  function game.quest(name, id, title)
    if title then
      world.database:write("world", "REPLACE INTO quest_template (ID, LogTitle) VALUES (?, ?)", id, title)
    end
    engine:fire(EVENT.quest, function()
      return engine:handle("Player", world:named(name)), engine:handle("Quest", { id = id })
    end)
  end

  function game.whisper(from, to, message, language)
    world:whisper(world:named(from), message, language or 0, world:named(to))
  end
end

local function add_membership(game, world)
  -- Puts the others in the first one's group, forming it if need be. Gives the group's id.
  function game.group(leader, ...)
    local group = world:named(leader).group or world:create_group(world:named(leader))
    for _, name in ipairs({ ... }) do
      if world:named(name).group ~= group then
        world:leave_group(world:named(name))
        world:join_group(group, world:named(name))
      end
    end
    return group.id
  end

  function game.ungroup(name) world:leave_group(world:named(name)) end

  -- `kind` is raid, battleground or dungeon_finder.
  function game.convert_group(name, kind)
    local group = world:named(name).group
    group[kind] = true
    world.database:write("characters", "UPDATE `groups` SET groupType = ? WHERE guid = ?", GROUP_TYPES[kind], group.id)
  end

  function game.set_master(name, master) world:named(name).master = world:named(master) end

  -- Founds the guild, unless the leader is in one of that name already. Gives its id.
  function game.guild(guild_name, leader, ...)
    local guild = world:named(leader).guild
    guild = guild and guild.name == guild_name and guild or world:create_guild(guild_name, world:named(leader))
    for _, name in ipairs({ ... }) do
      world:join_guild(guild, world:named(name))
    end
    return guild.id
  end
end

local function add_inspection(game, world, engine, log)
  function game.said()
    local said = world.said
    world.said = {}
    return said
  end

  function game.state(name)
    local c, group, strategies = world:named(name), {}, {}
    for index, member in ipairs(c.group and c.group.members or {}) do
      group[index] = member.name
    end
    for strategy in pairs(c.has_ai and c.strategies or {}) do
      strategies[#strategies + 1] = strategy
    end
    table.sort(strategies)
    return {
      guid = c.guid, name = c.name, account = c.account, online = c.online == true, alive = c.alive, level = c.level,
      map = c.map, zone = c.zone, x = c.x, y = c.y, group = group, group_id = c.group and c.group.id,
      guild = c.guild and c.guild.name, guild_id = c.guild and c.guild.id, strategies = strategies,
      master = c.master and c.master.name, values = next(c.values) and c.values, heard_by_ai = c.heard_by_ai,
    }
  end

  function game.busiest_tick() return { calls = engine.busiest.calls, queries = engine.busiest.queries } end
  function game.log() return log end

  -- Runs on the characters database unless told another. Gives rows by column name, or the number changed.
  function game.sql(statement, which) return world.database:records(which or "characters", statement) end
end

local function add_mishaps(game, world, engine)
  function game.lag_writes(seconds) engine.write_lag_ms = seconds * 1000 end

  -- While it is away, the script's queries give nil and its writes are lost.
  function game.database_away(away) engine.refused = away and "" or nil end

  -- The same, but only for statements that contain this text. Nil ends it.
  function game.refuse_statements(fragment) engine.refused = fragment end

  -- From now on, it is a failure if a statement of the script's contains one of these texts.
  function game.forbid_statements(...) engine.forbidden = { ... } end

  -- While it is stubborn, the game ignores what the script asks of groups, guilds and Playerbots.
  function game.stubborn(stubborn) world.stubborn = stubborn end
end

-- Without a script, this is a game that can only be watched through its tables.
return function(database, script, generation)
  local engine = Engine.new(database)
  local world, game, crowds, log = World.new(database, engine), {}, {}, {}
  define_api(engine, world, generation or "random", log)
  add_population(game, world, crowds)
  add_deeds(game, world, engine)
  add_membership(game, world)
  add_inspection(game, world, engine, log)
  add_mishaps(game, world, engine)

  function game.run(seconds)
    local until_ms = engine.now_ms + math.floor(seconds * 1000 + 0.5)
    while engine.now_ms < until_ms do
      engine:step()
      if engine.now_ms % 1000 == 0 then
        local arriving = world.logging_in
        world.logging_in = {}
        world:login(arriving, true)
        crowd.advance(world, crowds)
      end
    end
  end

  -- With {crash = true}, the script gets no warning and the writes that had not landed are lost.
  function game.reload(how)
    engine:unload(how and how.crash)
    engine:load(script or "")
  end

  engine:load(script or "")
  engine:land_writes(math.huge)
  return game
end
