-- The checks that verbs share. Each refusal must leave the game as it was.
local expect = require("support.expect")
local scene = require("support.scene")

local json = require("json")

-- Each arranges for its verb to succeed with Ila as the actor, and gives the command.
local READY = {
  say = function() return { "say", "Ila", "Bren", text = "Hello" } end,
  whisper = function() return { "whisper", "Ila", "Hugo", text = "Hello" } end,
  party = function() return { "party", "Ila", "Bren" } end,
  leave = function(game) return { "leave", "Ila", target = game.group("Ila", "Bren") } end,
  recruit = function(game) return { "recruit", "Ila", "Bren", target = game.guild("Dawn Road", "Ila") } end,
  activity = function() return { "activity", "Ila", text = "rest" } end,
  logout = function() return { "logout", "Ila" } end,
}
local EVERY = "say whisper party leave recruit activity logout"
local PAIRED = "say party recruit"

local function moving(name, changes)
  return function(game) game.move(name, changes) end
end

local function replacing(slot, kind, description)
  return function(game, command)
    game[kind](description)
    command[slot] = description.name
  end
end

-- The verbs, the outcome, the circumstance, and how it is brought about.
local CIRCUMSTANCES = {
  { EVERY, "done", "nothing is in the way", function() end },
  { EVERY, "wrong_identity", "the guid has another name", function(_, command) command.name = "ila" end },
  { EVERY, "wrong_identity", "the guid has another account", function(_, command) command.account = 1 end },
  { EVERY, "not_a_bot", "the actor is a human", replacing(2, "human", { name = "Hana" }) },
  { EVERY, "offline", "the actor has logged out", function(game) game.logout("Ila") end },
  { EVERY, "offline", "no character can have that guid", function(_, command) command.guid = -1 end },
  { PAIRED, "wrong_identity", "the other has another name", function(_, command) command.other_name = "Bran" end },
  { PAIRED, "wrong_identity", "the other is the actor", function(_, command) command[3] = "Ila" end },
  { PAIRED, "not_a_bot", "the other is a human", function(_, command) command[3] = "Hugo" end },
  { PAIRED, "offline", "the other has logged out", function(game) game.logout("Bren") end },
  { PAIRED, "other_faction", "the other is an orc", replacing(3, "bot", { name = "Grosh", race = 2 }) },
  { PAIRED, "too_far", "the other is on another map", moving("Bren", { map = 1 }) },
  { PAIRED, "too_far", "the other is between maps", moving("Bren", { between_maps = true }) },
  { PAIRED, "too_far", "the other is in another instance", moving("Bren", { instance = 2 }) },
  { PAIRED, "too_far", "the other is in another phase", moving("Bren", { phase = 6 }) },
  { PAIRED, "done", "their phases overlap", moving("Bren", { phase = 3 }) },
  { PAIRED, "too_far", "the other is 36 yards above", moving("Bren", { z = 56 + 36 }) },
  { PAIRED, "done", "the other is 35 yards away", moving("Bren", { x = -9465 + 35 }) },
  { PAIRED .. " leave", "dead", "the actor is dead", function(game) game.kill_bot("Ila") end },
  { PAIRED, "dead", "the other is dead", function(game) game.kill_bot("Bren") end },
  { "party leave recruit", "in_combat", "the actor fights", moving("Ila", { combat = true }) },
  { "party recruit", "in_combat", "the other fights", moving("Bren", { combat = true }) },
  { "party leave recruit activity logout", "no_effect", "the game ignores it", function(game) game.stubborn(true) end },
}

local function all_that_verbs_change(game)
  local ila, bren = game.state("Ila"), game.state("Bren")
  return json.encode({ ila.online, ila.group, ila.strategies, bren.guild or "", game.said() })
end

return function(case)
  for _, circumstance in ipairs(CIRCUMSTANCES) do
    for verb in circumstance[1]:gmatch("%S+") do
      local outcome = circumstance[2]
      case(("%s is %s when %s"):format(verb, outcome, circumstance[3]), function()
        local game = scene.start()
        local command = READY[verb](game)
        circumstance[4](game, command)
        local before = all_that_verbs_change(game)
        expect.same(game.order(command), outcome)
        expect.same(all_that_verbs_change(game) ~= before, outcome == "done")
      end)
    end
  end

  case("an unknown verb is refused, and never run", function()
    expect.same(scene.start().order({ "lua", "Ila", text = "error('run')" }), "unsupported")
  end)

  case("a passing obstacle is waited out", function()
    local game = scene.start()
    game.move("Bren", { x = 0 })
    local id = game.issue({ "party", "Ila", "Bren" })
    game.run(10)
    game.move("Bren", { x = -9465, combat = true })
    game.run(10)
    expect.same(game.outcome(id), "claimed")
    game.move("Bren", { combat = false })
    game.run(2)
    expect.same({ game.outcome(id), game.state("Ila").group }, { "done", { "Ila", "Bren" } })
  end)

  case("an obstacle that stays is the outcome after 45 s", function()
    local game = scene.start()
    game.move("Bren", { x = 0 })
    local id = game.issue({ "party", "Ila", "Bren" })
    game.run(44)
    expect.same(game.outcome(id), "claimed")
    game.run(3)
    expect.same(game.outcome(id), "too_far")
  end)
end
