-- What the script tells of each bot: logins, levels, zones, snapshots and the roster.
local expect = require("support.expect")
local scene = require("support.scene")

local function sighting_of(game, name)
  game.run(5)
  for _, bot in ipairs(game.events("snapshot")[1].bots) do
    if bot.name == name then
      return bot
    end
  end
end

return function(case)
  case("a login tells all of a bot, once, and no change of zone", function()
    local game = scene.empty()
    game.bot({ name = "Ila", guid = 4000000000, account = 77, level = 23, map = 1, zone = 17, x = -450.6, y = 2650.4 })
    game.run(6)
    expect.same(game.events("login"), { { bot = {
      guid = 4000000000, name = "Ila", account = 77, level = 23, map = 1, zone = 17, x = -451, y = 2650, alive = true,
      combat = false, busy = false, mates = {},
    } } })
    expect.same(game.events("zone"), {})
  end)

  case("a level, a zone and a logout are each told once", function()
    local game = scene.start()
    game.level("Ila", 11)
    game.move("Bren", { zone = 40 })
    game.logout("Cael")
    game.run(6)
    expect.same({ game.told("level", "bot.name"), game.told("level", "bot.level") }, { { "Ila" }, { 11 } })
    expect.same({ game.told("zone", "bot.name"), game.told("zone", "bot.zone") }, { { "Bren" }, { 40 } })
    expect.same(game.told("logout", "bot.name"), { "Cael" })
    expect.same(game.told("roster", "online"), { { 1, 2 } })
  end)

  case("a bot between two maps stays on the roster, and its news waits for it", function()
    local game = scene.start()
    game.move("Ila", { between_maps = true, zone = 17 })
    game.run(6)
    expect.same({ game.told("roster", "online"), game.events("zone") }, { { { 1, 2, 3 } }, {} })
    game.move("Ila", { between_maps = false })
    game.run(5)
    expect.same(game.told("zone", "bot.zone"), { 17 })
  end)

  case("snapshots replace each other, and show combat and online mates", function()
    local game = scene.start()
    game.group("Ila", "Bren", "Cael")
    game.logout("Cael")
    game.run(20)
    game.move("Ila", { combat = true, x = 5 })
    local ila = sighting_of(game, "Ila")
    expect.same({ ila.combat, ila.x, ila.mates, ila.busy }, { true, 5, { 2 }, false })
    expect.same(game.count("emberwake_events WHERE kind IN ('hello', 'snapshot', 'roster')"), 3)
  end)

  for reason, arrange in pairs({
    ["in an instance"] = function(game) game.move("Ila", { instance = 3 }) end,
    ["in flight"] = function(game) game.move("Ila", { flying = true }) end,
    ["grouped with a human"] = function(game) game.group("Hugo", "Ila") end,
    ["led by a human"] = function(game) game.set_master("Ila", "Hugo") end,
  }) do
    case("a bot is busy " .. reason, function()
      local game = scene.start()
      arrange(game)
      expect.same({ sighting_of(game, "Ila").busy, sighting_of(game, "Bren").busy }, { true, false })
    end)
  end

  case("a reload replays no logins, loses no event, and still knows everyone", function()
    local game = scene.start()
    game.whisper("Hugo", "Ila", "Good morning")
    game.sql("DELETE FROM emberwake_events WHERE kind = 'roster'")
    game.reload()
    game.run(1)
    expect.same({ #game.events("login"), #game.events("whisper") }, { 3, 1 })
    expect.same(game.told("roster", "online"), { { 1, 2, 3 } })
  end)

  case("events that are unread for 30 days go, but deaths stay", function()
    local game = scene.start()
    game.sql("INSERT INTO emberwake_events (kind, at, body) SELECT 'death', 1, '' FROM seq_1_to_120")
    game.sql("INSERT INTO emberwake_events (kind, at, body) SELECT 'level', 1, '' FROM seq_1_to_120")
    game.sql("INSERT INTO emberwake_events (kind, at, body) VALUES ('zone', UNIX_TIMESTAMP() - 29 * 86400, '')")
    game.sql("DELETE FROM emberwake_events WHERE kind = 'login'")
    game.run(31)
    for kind, left in pairs({ death = 120, level = 0, zone = 1 }) do
      expect.same(game.count(("emberwake_events WHERE kind = '%s'"):format(kind)), left)
    end
  end)
end
