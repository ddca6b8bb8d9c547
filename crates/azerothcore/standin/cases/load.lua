-- The work of one tick or hook, counted in calls to the game and in statements, does not grow with the crowd.
local expect = require("support.expect")
local scene = require("support.scene")

local MOST_CALLS, MOST_QUERIES = 2000, 20

local function expect_bounded(game)
  expect.between(game.busiest_tick().calls, 1, MOST_CALLS)
  expect.between(game.busiest_tick().queries, 1, MOST_QUERIES)
end

return function(case)
  for _, generation in ipairs({ "random", "none" }) do
    case(generation .. ": 2,000 bots log in at once, and each is told", function()
      local game = scene.empty({ generation = generation })
      game.crowd(2000)
      expect.same(game.busiest_tick().queries, 0)
      game.run(26)
      expect.same(game.count("emberwake_events WHERE kind = 'login'"), 2000)
      expect.same({ #game.told("roster", "online")[1], game.told("hello", "dropped") }, { 2000, { 0 } })
      local seen = 0
      for _, bots in ipairs(game.told("snapshot", "bots")) do
        seen = seen + #bots
      end
      expect.same(seen, 2000)
      expect_bounded(game)
    end)
  end

  case("500 commands that must wait hold up no whisper", function()
    local game = scene.start()
    game.move("Bren", { x = 0 })
    for _ = 1, 500 do
      game.issue({ "party", "Ila", "Bren" })
    end
    game.run(8)
    local id = game.issue({ "whisper", "Ila", "Hugo", text = "Hello" })
    game.run(6)
    expect.same({ game.outcome(id), game.count("emberwake_receipts WHERE outcome = 'claimed'") }, { "done", 180 })
    expect_bounded(game)
  end)
end
