-- What the script makes of each generation of mod-ale.
local expect = require("support.expect")
local scene = require("support.scene")

local BASIC = { "leave", "party", "recruit", "say", "whisper" }
local BUILDS = {
  { "random", "IsRandomBot", { "activity", "leave", "login", "logout", "party", "recruit", "say", "whisper" } },
  { "no_ai", "IsRandomBot", { "leave", "login", "logout", "party", "recruit", "say", "whisper" } },
  { "no_manager", "IsRandomBot", { "activity", "leave", "party", "recruit", "say", "whisper" } },
  { "partial", "IsRandomBot", BASIC },
  { "playerbot", "IsPlayerbot", BASIC },
  { "isbot", "IsBot", BASIC },
  { "none", "accounts", BASIC },
}

return function(case)
  for _, build in ipairs(BUILDS) do
    local generation, detection, verbs = build[1], build[2], build[3]
    local listed = table.concat(verbs, " ")
    local function outcome_of(verb) return listed:find(verb) and "done" or "unsupported" end

    case(generation .. " says what it supports, and does just that", function()
      local game = scene.start({ generation = generation })
      local keeps_out = outcome_of("logout") == "done"
      expect.same(game.events("hello"), { {
        protocol = 1, lua = jit and jit.version or _VERSION, detection = detection, verbs = verbs,
        keeps_out = keeps_out, dropped = 0,
      } })
      expect.same(game.order({ "party", "Ila", "Bren" }), "done")
      expect.same(game.order({ "whisper", "Ila", "Hugo", text = "Hello" }), "done")
      expect.same(game.order({ "activity", "Cael", text = "rest" }), outcome_of("activity"))
      expect.same(game.order({ "logout", "Cael" }), outcome_of("logout"))
      expect.same(game.order({ "login", "Cael" }), outcome_of("login"))
      game.retire("Ila")
      game.run(10.5)
      expect.same(game.state("Ila").online, not keeps_out)
    end)

    case(generation .. " takes neither a human nor a human's alt for a bot", function()
      local game = scene.start({ generation = generation })
      game.alt({ name = "Twink", account = game.state("Hugo").account })
      for _, name in ipairs({ "Hugo", "Twink" }) do
        game.level(name, 11)
        expect.same(game.order({ "say", name, text = "Hello" }), "not_a_bot")
        expect.same(game.order({ "party", "Ila", name }), "not_a_bot")
        game.kill_bot(name, scene.HOGGER)
      end
      game.run(5)
      expect.same(game.told("roster", "online"), { { 1, 2, 3 } })
      game.logout("Twink")
      game.logout("Ila")
      game.run(0.5)
      expect.same(game.told("logout", "bot.name"), { "Ila" })
      expect.same(game.count("emberwake_events WHERE body LIKE '%Hugo%' OR body LIKE '%Twink%'"), 0)
    end)
  end

  case("a bot account is the prefix and a number, in any case", function()
    local game = scene.empty({ generation = "none", settings = { bot_account_prefix = '"Mob."' } })
    for index, username in ipairs({ "MOB.7", "MOB.", "MOB.7X", "MOBX7", "XMOB.7", "RNDBOT7", "mob.12" }) do
      game.bot({ name = "Bot" .. index, username = username })
    end
    game.run(0.5)
    expect.same(game.told("login", "bot.name"), { "Bot1", "Bot7" })
  end)

  case("a human on an account that is named like a bot's is a human, if the build can tell", function()
    local game = scene.start({ generation = "isbot" })
    game.human({ name = "Sly", username = "RNDBOT99" })
    expect.same(game.order({ "say", "Sly", text = "Hello" }), "not_a_bot")
  end)

  case("IsRandomBot finds a bot whatever its account is named", function()
    local game = scene.empty()
    game.bot({ name = "Ila", username = "OTHER1" })
    expect.same(game.order({ "say", "Ila", text = "Hello" }), "done")
  end)
end
