-- A command acts once at most, and only while it is wanted.
local expect = require("support.expect")
local scene = require("support.scene")

-- A whisper, because every step of one can be heard.
local HELLO = { "whisper", "Ila", "Hugo", text = "Hello", id = "7-1" }

local function run_until_said(game)
  for _ = 1, 400 do
    game.run(0.05)
    if game.said()[1] then
      return
    end
  end
  error("nothing was said")
end

local function deliver_again(game)
  game.sql("DELETE FROM emberwake_commands")
  game.issue(HELLO)
  game.run(12)
  return { #game.said(), game.outcome(HELLO.id) }
end

return function(case)
  case("a command delivered twice acts once, also across a reload", function()
    local game = scene.start()
    expect.same({ game.order(HELLO), #game.said() }, { "done", 1 })
    expect.same(deliver_again(game), { 0, "done" })
    game.reload()
    expect.same(deliver_again(game), { 0, "done" })
  end)

  case("two copies of the script act once between them", function()
    local game = scene.start({ script = ("do\n" .. scene.options.script .. "\nend\n"):rep(2) })
    expect.same({ game.order(HELLO), #game.said() }, { "done", 1 })
  end)

  case("the same count in another epoch is another command", function()
    local game = scene.start()
    game.order(HELLO)
    game.order({ "say", "Ila", text = "Hello", id = "8-1" })
    expect.same(#game.said(), 2)
  end)

  case("with lagging writes it waits for its claim, and acts once", function()
    local game = scene.start()
    game.lag_writes(5)
    game.issue(HELLO)
    game.run(4.5)
    expect.same(game.said(), {})
    run_until_said(game)
    expect.same(deliver_again(game), { 0, "done" })
  end)

  case("a reload while the receipt is on its way repeats nothing", function()
    local game = scene.start()
    game.lag_writes(3)
    game.issue(HELLO)
    run_until_said(game)
    game.reload()
    expect.same(deliver_again(game), { 0, "done" })
  end)

  case("a crash that loses the receipt repeats nothing", function()
    local game = scene.start()
    game.lag_writes(3)
    game.issue(HELLO)
    run_until_said(game)
    game.reload({ crash = true })
    expect.same(deliver_again(game), { 0, "interrupted" })
  end)

  case("a crash that loses the claim leaves the command to the next load", function()
    local game = scene.start()
    game.lag_writes(3)
    game.issue(HELLO)
    game.run(1)
    game.reload({ crash = true })
    expect.same(deliver_again(game), { 1, "done" })
  end)

  case("whenever a reload or a crash comes, it is done once or reported as interrupted", function()
    for _, crash in ipairs({ false, true }) do
      for quarter = 0, 11 do
        local game = scene.start()
        game.lag_writes(0.6)
        game.issue(HELLO)
        game.run(quarter / 4)
        game.reload({ crash = crash })
        game.run(5)
        local result = game.outcome(HELLO.id) .. " " .. #game.said() .. ";"
        expect.contains("done 1; interrupted 0; interrupted 1;", result)
      end
    end
  end)

  case("a claim that lands after its job gave up is answered", function()
    local game = scene.start()
    game.lag_writes(50)
    game.issue(HELLO)
    game.run(1)
    game.sql("DELETE FROM emberwake_commands")
    game.run(50)
    expect.same(game.outcome(HELLO.id), "claimed")
    game.run(53)
    expect.same({ game.outcome(HELLO.id), game.said() }, { "interrupted", {} })
  end)

  case("a receipt is written only after the effect", function()
    local game = scene.start()
    game.logout("Ila")
    local id, seen = game.issue({ "login", "Ila" }), {}
    for _ = 1, 60 do
      game.run(0.05)
      seen[tostring(game.outcome(id)) .. (game.state("Ila").online and " online" or " offline")] = true
    end
    expect.same({ seen["claimed offline"], seen["done online"], seen["done offline"] or false }, { true, true, false })
  end)

  case("an expired command is answered and not carried out", function()
    local game = scene.start()
    expect.same({ game.order({ "say", "Ila", text = "Hello", lasts = 0 }), game.said() }, { "expired", {} })
  end)

  case("a command that is withdrawn or deleted after its claim is not carried out", function()
    local game = scene.start()
    game.lag_writes(2)
    local withdrawn, deleted = game.issue(HELLO), game.issue({ "say", "Bren", text = "Hello" })
    game.run(1)
    game.withdraw(withdrawn)
    game.sql("DELETE FROM emberwake_commands WHERE guid = 2")
    game.run(6)
    expect.same({ game.outcome(withdrawn), game.outcome(deleted), game.said() }, { "expired", "expired", {} })
  end)

  case("a day's backlog logs nobody in, and holds up no fresh command", function()
    local game = scene.start()
    game.logout("Ila")
    game.sql(([[
      INSERT INTO emberwake_commands (id, verb, guid, name, account, issued_at, expires_at)
      SELECT CONCAT('6-', seq), 'login', 1, 'Ila', %d, UNIX_TIMESTAMP() - seq * 60 - 55, UNIX_TIMESTAMP() - seq * 60
      FROM seq_1_to_1440]]):format(game.state("Ila").account))
    local id = game.issue({ "say", "Bren", text = "Hello" })
    game.run(1)
    expect.same(game.outcome(id), "done")
    game.run(34)
    expect.same(game.count("emberwake_receipts WHERE outcome = 'expired'"), 1440)
    expect.same(game.state("Ila").online, false)
    expect.between(game.busiest_tick().calls, 1, 1000)
  end)

  case("commands of one poll act in the order of their issue", function()
    local game = scene.start()
    game.issue({ "party", "Ila", "Bren" })
    local id = game.issue({ "activity", "Bren", "Ila", text = "follow" })
    game.run(2)
    expect.same(game.outcome(id), "done")
  end)
end
