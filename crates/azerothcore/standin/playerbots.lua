-- The Playerbots bindings, which differ from one generation of mod-ale to the next.
local Engine = require("engine")
local World = require("world")
local fail = require("fail")

local playerbots = {}

local TESTS = "IsBot IsPlayerbot IsRandomBot "
local AI = "GetBotAI GetMaster SetMaster ResetStrategies HasStrategy ChangeStrategy "
local MANAGER = "GetRandomPlayerbotMgr SetValue AddPlayerBot LogoutPlayerBot "
local NAMES_BY_GENERATION = {
  random = TESTS .. AI .. MANAGER,
  no_ai = TESTS .. MANAGER,
  no_manager = TESTS .. AI,
  partial = TESTS .. "GetBotAI GetMaster GetRandomPlayerbotMgr SetValue",
  playerbot = "IsPlayerbot",
  isbot = "IsBot",
  none = "",
}

local BOT_STATE_NON_COMBAT = 1
local STRATEGIES = {
  emote = true, follow = true, grind = true, ["move random"] = true, ["new rpg"] = true, rpg = true, sit = true,
  stay = true, travel = true,
}

local function check_strategy(name, state)
  if not STRATEGIES[name] or (state or BOT_STATE_NON_COMBAT) ~= BOT_STATE_NON_COMBAT then
    fail("unknown strategy %s in state %s", name, tostring(state))
  end
end

local function ai_methods(engine, world)
  return {
    GetMaster = { "", function(bot) return engine:handle("Player", bot.master) end },
    SetMaster = { "Player?", function(bot, master) bot.master = master end },
    ResetStrategies = { "", World.reset_strategies },
    HasStrategy = { "string uint?", function(bot, name, state)
      check_strategy(name, state)
      return bot.strategies[name] == true
    end },
    ChangeStrategy = { "string uint?", function(bot, changes, state)
      for change in changes:gmatch("[^,]+") do
        check_strategy(change:match("^[-+](.*)") or "without a sign: " .. change, state)
        if not world.stubborn then
          bot.strategies[change:sub(2)] = change:sub(1, 1) == "+" or nil
        end
      end
    end },
  }
end

local function manager_methods(world)
  return {
    SetValue = { "uint string uint", function(_, guid, name, value) world.characters[guid].values[name] = value end },
    -- Like the real one, it takes anybody's character, and the login comes later.
    AddPlayerBot = { "Guid uint", function(_, guid)
      local character = world.characters[guid.low]
      if character and character.online and character.between_maps then
        fail("a second copy of %s was logged in", character.name)
      end
      world.logging_in[#world.logging_in + 1] = not world.stubborn and character or nil
    end },
    LogoutPlayerBot = { "Guid", function(_, guid)
      local character = world.characters[guid.low]
      if character and character.kind == "bot" and not world.stubborn then
        world:logout(character)
      end
    end },
  }
end

local function only(names, methods)
  for name in pairs(methods) do
    methods[name] = names[name] and methods[name] or Engine.ABSENT
  end
  return methods
end

-- Adds this generation's methods to those of Player.
function playerbots.define(engine, world, generation, methods)
  local names = {}
  for name in (NAMES_BY_GENERATION[generation] or fail("unknown generation %s", generation)):gmatch("%S+") do
    names[name] = true
  end
  for name, body in pairs({
    IsBot = function(character) return character.kind ~= "human" end,
    IsPlayerbot = function(character) return character.has_ai == true end,
    IsRandomBot = function(character) return character.random == true end,
    GetBotAI = function(character) return character.has_ai and engine:handle("PlayerbotAI", character) or nil end,
  }) do
    methods[name] = names[name] and { "", body } or Engine.ABSENT
  end
  engine:class("PlayerbotAI", only(names, ai_methods(engine, world)))
  engine:class("RandomPlayerbotMgr", only(names, manager_methods(world)))
  engine:global("GetRandomPlayerbotMgr", "", function() return engine:handle("RandomPlayerbotMgr", {}) end)
  local globals = engine.globals
  globals.PlayerbotAI = names.GetBotAI and engine.classes.PlayerbotAI.methods or Engine.ABSENT
  globals.RandomPlayerbotMgr = engine.classes.RandomPlayerbotMgr.methods
  if not names.GetRandomPlayerbotMgr then
    globals.GetRandomPlayerbotMgr, globals.RandomPlayerbotMgr = Engine.ABSENT, Engine.ABSENT
  end
end

return playerbots
