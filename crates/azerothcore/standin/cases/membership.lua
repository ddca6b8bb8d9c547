-- What is particular to party, leave and recruit.
local expect = require("support.expect")
local scene = require("support.scene")

-- Ways to make Ila's party with Bren one that must be left alone.
local PROTECTED = {
  ["has a human"] = function(game) game.group("Ila", "Hugo") end,
  ["has a human's alt"] = function(game)
    game.alt({ name = "Twink" })
    game.group("Ila", "Twink")
  end,
  ["has an offline member"] = function(game) game.logout("Bren") end,
  ["is a raid"] = function(game) game.convert_group("Ila", "raid") end,
  ["is a battleground's"] = function(game) game.convert_group("Ila", "battleground") end,
  ["is the dungeon finder's"] = function(game) game.convert_group("Ila", "dungeon_finder") end,
}

return function(case)
  case("a party grows to five and no further", function()
    local game = scene.start()
    expect.same(game.order({ "party", "Ila", "Bren" }), "done")
    local outcomes = {}
    for index, name in ipairs({ "Dara", "Esk", "Fen", "Gil" }) do
      game.bot({ name = name })
      outcomes[index] = game.order({ "party", "Bren", name, target = game.state("Ila").group_id })
    end
    expect.same(outcomes, { "done", "done", "done", "party_full" })
    expect.same(game.state("Ila").group, { "Ila", "Bren", "Dara", "Esk", "Fen" })
  end)

  case("a newcomer is within 10 levels of every member", function()
    local game = scene.start()
    game.level("Bren", 21)
    expect.same(game.order({ "party", "Ila", "Bren" }), "level_gap")
    game.level("Bren", 20)
    expect.same(game.order({ "party", "Ila", "Bren" }), "done")
    game.level("Cael", 9)
    expect.same(game.order({ "party", "Ila", "Cael", target = game.state("Ila").group_id }), "level_gap")
  end)

  for what, arrange in pairs(PROTECTED) do
    case("nobody joins or leaves a party that " .. what, function()
      local game = scene.start()
      local group = game.group("Ila", "Bren")
      arrange(game)
      local members = game.state("Ila").group
      expect.same(game.order({ "party", "Ila", "Cael", target = group }), "party_protected")
      expect.same(game.order({ "leave", "Ila", target = group }), "party_protected")
      expect.same(game.state("Ila").group, members)
    end)
  end

  case("a bot that a human leads neither hosts nor joins", function()
    local game = scene.start()
    game.set_master("Ila", "Hugo")
    expect.same(game.order({ "party", "Ila", "Bren" }), "party_protected")
    expect.same(game.order({ "party", "Bren", "Ila" }), "party_protected")
  end)

  case("joining and leaving need the party that was meant", function()
    local game = scene.start()
    expect.same(game.order({ "leave", "Ila" }), "party_changed")
    local group = game.group("Ila", "Bren")
    expect.same(game.order({ "party", "Ila", "Cael" }), "party_changed")
    expect.same(game.order({ "party", "Ila", "Cael", target = group + 1 }), "party_changed")
    expect.same(game.order({ "party", "Cael", "Bren" }), "party_changed")
    expect.same(game.order({ "leave", "Ila", target = group + 1 }), "party_changed")
    expect.same(game.state("Ila").group, { "Ila", "Bren" })
  end)

  case("leaving takes out only the one bot", function()
    local game = scene.start()
    expect.same(game.order({ "leave", "Bren", target = game.group("Ila", "Bren", "Cael") }), "done")
    expect.same(game.state("Ila").group, { "Ila", "Cael" })
  end)

  case("joining a party is read back too", function()
    local game = scene.start()
    game.stubborn(true)
    expect.same(game.order({ "party", "Ila", "Cael", target = game.group("Ila", "Bren") }), "no_effect")
  end)

  case("only the master of the guild that was meant recruits, and at the lowest rank", function()
    local game = scene.start()
    expect.same(game.order({ "recruit", "Ila", "Cael" }), "guild_changed")
    expect.same(game.count("guild"), 0)
    local guild = game.guild("Dawn Road", "Ila", "Bren")
    expect.same(game.order({ "recruit", "Bren", "Cael", target = guild }), "guild_changed")
    expect.same(game.order({ "recruit", "Ila", "Cael", target = guild + 1 }), "guild_changed")
    expect.same(game.state("Cael").guild, nil)
    expect.same(game.order({ "recruit", "Ila", "Cael", target = guild }), "done")
    expect.same(game.count("guild_member WHERE guid = 3 AND `rank` = 4"), 1)
  end)

  case("nobody is recruited out of a guild", function()
    local game = scene.start()
    game.guild("Open Road", "Bren")
    expect.same(game.order({ "recruit", "Ila", "Bren", target = game.guild("Dawn Road", "Ila") }), "already_in_guild")
  end)
end
