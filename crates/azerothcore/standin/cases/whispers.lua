-- Which whispers start a conversation.
local expect = require("support.expect")
local scene = require("support.scene")

local ITEM_LINK = "|cff9d9d9d|Hitem:7073:0|h[Broken Fang]|h|r"

local function heard_of(game, messages)
  for _, message in ipairs(messages) do
    game.whisper("Hugo", "Ila", message)
    game.run(3)
  end
  return game.told("whisper", "text")
end

return function(case)
  case("a human's whisper is told with its sender", function()
    local game = scene.start()
    expect.same(heard_of(game, { "Good morning" }), { "Good morning" })
    expect.same(game.told("whisper", "from"), { game.person("Hugo") })
    expect.same(game.told("whisper", "bot.name"), { "Ila" })
  end)

  case("a bot command starts no conversation, and still reaches Playerbots", function()
    local game = scene.start()
    expect.same(heard_of(game, {
      "stay", " follow ", "follow me", "co +heal,-dps", "nc ?", "who", "summon", "logout cancel", "@tank attack",
      "#p stats", "BOT\tstats", "e " .. ITEM_LINK, ITEM_LINK, "stay\\\\grind", "   ", "follow",
    }), {})
    expect.same(game.state("Ila").heard_by_ai, "follow")
  end)

  case("a sentence that begins like a command is a conversation", function()
    local sentences = {
      "who are you?", "follow the road until you see a tower", "do you like it here", "help me find Hogger",
      "stay for a drink?", "following you was fun",
    }
    expect.same(heard_of(scene.start(), sentences), sentences)
  end)

  case("with a command prefix, only what starts with it is a command", function()
    local game = scene.start({ settings = { command_prefix = '"!"' } })
    expect.same(heard_of(game, { "!follow", "follow" }), { "follow" })
  end)

  for _, generation in ipairs({ "random", "playerbot", "isbot", "none" }) do
    case(generation .. ": two bots never loop", function()
      local game = scene.start({ generation = generation })
      game.whisper("Bren", "Ila", "Good morning")
      expect.same(game.order({ "whisper", "Ila", "Bren", text = "Good morning" }), "wrong_identity")
      expect.same(game.order({ "whisper", "Ila", "Hugo", text = "Good morning" }), "done")
      expect.same(game.order({ "say", "Ila", "Bren", text = "Good morning" }), "done")
      expect.same({ game.events("whisper"), #game.said() }, { {}, 2 })
    end)
  end

  case("whispers between humans, and from an alt that Playerbots plays, are not told", function()
    local game = scene.start()
    game.human({ name = "Hana" })
    game.alt({ name = "Twink" })
    game.whisper("Hugo", "Hana", "A secret")
    game.whisper("Hugo", "Twink", "A secret")
    game.whisper("Twink", "Ila", "Good morning")
    expect.same(heard_of(game, { "Good morning" }), { "Good morning" })
  end)

  case("a flood from one human is cut to five, and then one in 3 s", function()
    local game = scene.start()
    game.human({ name = "Hana" })
    local function flood(name)
      for _ = 1, 20 do
        game.whisper(name, "Ila", "Good morning")
      end
      game.run(3)
      return #game.events("whisper")
    end
    expect.same({ flood("Hugo"), flood("Hugo"), flood("Hana") }, { 5, 6, 11 })
  end)
end
