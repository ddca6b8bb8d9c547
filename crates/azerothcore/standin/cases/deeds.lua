-- The quests and kills that a group shares.
local expect = require("support.expect")
local scene = require("support.scene")

local BOSS = { entry = 639, name = "Edwin VanCleef", boss = true }

return function(case)
  case("a quest is told of those in a group with a bot", function()
    local game = scene.start()
    game.group("Ila", "Hugo")
    game.quest("Ila", 176, "Wanted")
    game.quest("Hugo", 177)
    game.run(0.5)
    expect.same(game.events("quest"), {
      { who = game.person("Ila"), map = 0, x = -9465, y = 62, quest = 176, title = "Wanted" },
      { who = game.person("Hugo"), map = 0, x = -9465, y = 62, quest = 177 },
    })
  end)

  case("nothing is told of a lone bot, or of a group of humans", function()
    local game = scene.start()
    game.human({ name = "Hana" })
    game.group("Hugo", "Hana")
    for _, name in ipairs({ "Ila", "Hugo" }) do
      game.quest(name, 176, "Wanted")
      game.slay(name, BOSS)
    end
    game.run(0.5)
    expect.same(game.count("emberwake_events WHERE kind IN ('quest', 'kill')"), 0)
  end)

  case("a kill names those who were near, and needs two", function()
    local game = scene.start()
    game.group("Ila", "Bren", "Cael")
    game.move("Cael", { x = -9000 })
    game.slay("Cael", BOSS)
    game.slay("Bren", scene.HOGGER)
    game.run(0.5)
    expect.same(game.events("kill"), { {
      who = { game.person("Bren"), game.person("Ila") }, creature = { entry = 448, name = "Hogger", boss = false },
    } })
  end)

  case("a group's kills are told once a minute, but bosses always", function()
    local game = scene.start()
    game.group("Ila", "Bren")
    game.slay("Ila", scene.HOGGER)
    game.slay("Bren", scene.HOGGER)
    game.slay("Ila", BOSS)
    game.run(59)
    game.slay("Ila", scene.HOGGER)
    game.run(2)
    game.slay("Ila", scene.HOGGER)
    game.run(0.5)
    expect.same(game.told("kill", "creature.boss"), { false, true, false })
  end)
end
