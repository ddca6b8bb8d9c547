-- The verbs say and whisper.
local expect = require("support.expect")
local scene = require("support.scene")

return function(case)
  case("two bots take turns, 3 s apart, and finish although they part", function()
    local game = scene.start()
    local id = game.issue({ "say", "Ila", "Bren", text = "One\nTwo\nThree" })
    game.run(3)
    expect.same({ game.said(), game.outcome(id) }, { { { from = "Ila", text = "One" } }, "claimed" })
    game.move("Bren", { x = 0 })
    game.run(5)
    expect.same(game.said(), { { from = "Bren", text = "Two" }, { from = "Ila", text = "Three" } })
    expect.same(game.outcome(id), "done")
  end)

  case("a talk ends when a speaker dies", function()
    local game = scene.start()
    local id = game.issue({ "say", "Ila", "Bren", text = "One\nTwo" })
    game.run(2)
    game.kill_bot("Bren")
    game.run(3)
    expect.same({ #game.said(), game.outcome(id) }, { 1, "dead" })
  end)

  case("a whisper reaches a human anywhere", function()
    local game = scene.start()
    game.move("Hugo", { map = 1 })
    expect.same(game.order({ "whisper", "Ila", "Hugo", text = "Well met" }), "done")
    expect.same(game.said(), { { from = "Ila", to = "Hugo", text = "Well met" } })
  end)

  case("a whisper is refused if the human has gone, or is somebody else", function()
    local game = scene.start()
    expect.same(game.order({ "whisper", "Ila", "Hugo", text = "Hello", other_name = "Hana" }), "wrong_identity")
    game.logout("Hugo")
    expect.same(game.order({ "whisper", "Ila", "Hugo", text = "Hello" }), "offline")
    expect.same(game.said(), {})
  end)

  case("an answer never commands a human's character that Playerbots plays", function()
    local game = scene.start()
    game.set("Hugo", { has_ai = true })
    game.order({ "whisper", "Ila", "Hugo", text = "Well met" })
    for _, answer in ipairs({ "leave the past behind you, my friend", "Very well\\\\logout" }) do
      expect.same(game.order({ "whisper", "Ila", "Hugo", text = answer }), "done")
    end
    expect.same({ #game.said(), game.state("Hugo").heard_by_ai }, { 3, "Well met" })
  end)

  case("text that is empty or too long is refused", function()
    local game = scene.start()
    for _, text in ipairs({ "", " \n ", ("x"):rep(2401) }) do
      expect.same(game.order({ "say", "Ila", text = text }), "unsupported")
      expect.same(game.order({ "whisper", "Ila", "Hugo", text = text }), "unsupported")
    end
    expect.same(game.order({ "say", "Ila", text = "1\n2\n3\n4\n5" }), "unsupported")
    expect.same(game.said(), {})
  end)
end
