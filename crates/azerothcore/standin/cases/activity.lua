-- The verb activity, and following a leader.
local expect = require("support.expect")
local scene = require("support.scene")

local DEFAULT = { "emote", "follow", "grind", "new rpg" }

return function(case)
  case("each activity turns on its strategies, and turns off the last one's", function()
    local game = scene.start()
    for _, step in ipairs({
      { "rest", "emote", "sit", "stay" }, { "explore", "emote", "move random" }, { "trade", "emote", "rpg" },
      { "socialize", "emote", "stay" }, { "quest", "emote", "grind", "new rpg" },
    }) do
      expect.same(game.order({ "activity", "Ila", text = table.remove(step, 1) }), "done")
      expect.same(game.state("Ila").strategies, step)
    end
  end)

  case("text that names no activity never reaches Playerbots", function()
    local game = scene.start()
    expect.same(game.order({ "activity", "Ila", text = "+stay" }), "unsupported")
    expect.same(game.state("Ila").strategies, DEFAULT)
  end)

  case("a member follows its leader until it is given something else to do", function()
    local game = scene.start()
    game.group("Ila", "Bren")
    game.move("Ila", { x = -9400 })
    expect.same(game.order({ "activity", "Bren", "Ila", text = "follow" }), "done")
    game.run(8)
    local bren = game.state("Bren")
    expect.same({ bren.master, bren.strategies }, { "Ila", { "emote", "follow" } })
    expect.between(bren.x, -9403, -9400)
    expect.same(game.order({ "activity", "Bren", text = "quest" }), "done")
    expect.same(game.state("Bren").master, nil)
  end)

  case("following needs one party and one map", function()
    local game = scene.start()
    expect.same(game.order({ "activity", "Bren", "Ila", text = "follow" }), "party_changed")
    game.group("Ila", "Bren")
    expect.same(game.order({ "activity", "Bren", "Cael", text = "follow" }), "party_changed")
    game.move("Ila", { map = 1 })
    expect.same(game.order({ "activity", "Bren", "Ila", text = "follow" }), "too_far")
    expect.same(game.state("Bren").master, nil)
  end)

  case("the read-back notices a strategy that stayed on", function()
    local game = scene.start()
    game.group("Ila", "Bren")
    game.stubborn(true)
    expect.same(game.order({ "activity", "Bren", "Ila", text = "follow" }), "no_effect")
  end)

  case("a bot in a human's company is left alone, even while the human is offline", function()
    local game = scene.start()
    game.set_master("Cael", "Hugo")
    expect.same(game.order({ "activity", "Cael", text = "rest" }), "party_protected")
    game.group("Hugo", "Ila")
    expect.same(game.order({ "activity", "Ila", text = "rest" }), "party_protected")
    game.logout("Hugo")
    expect.same(game.order({ "activity", "Ila", text = "rest" }), "party_protected")
    expect.same(game.order({ "logout", "Ila" }), "party_protected")
    expect.same(game.state("Ila").strategies, DEFAULT)
  end)

  case("an offline bot in the party is no obstacle", function()
    local game = scene.start()
    game.group("Ila", "Bren")
    game.logout("Bren")
    expect.same(game.order({ "activity", "Ila", text = "rest" }), "done")
  end)

  case("a bot that stands still is let go after 15 minutes", function()
    local game = scene.start()
    game.order({ "activity", "Ila", text = "rest" })
    game.order({ "activity", "Bren", text = "rest" })
    game.order({ "activity", "Bren", text = "trade" })
    game.run(14 * 60 + 50)
    expect.same(game.state("Ila").strategies, { "emote", "sit", "stay" })
    game.run(20)
    expect.same({ game.state("Ila").strategies, game.state("Bren").strategies }, { DEFAULT, { "emote", "rpg" } })
  end)

  case("a reload leaves no bot standing for ever", function()
    local game = scene.start()
    expect.same(game.order({ "activity", "Ila", text = "rest" }), "done")
    game.reload()
    expect.same(game.state("Ila").strategies, DEFAULT)
  end)
end
