-- Names and messages arrive unchanged, and are never taken for SQL or Lua.
local expect = require("support.expect")
local scene = require("support.scene")

local AWKWARD = {
  [[It's "fine", isn't it?]], [[a \ b \n \' \]], "]] ]==] --[[ end", "你好，旅行者！", "100% of %s %1 {} ?", "🔥 Grüße",
  "'); DROP TABLE emberwake_events; --", "error('run')",
}

local function texts_of(lines)
  for index, line in ipairs(lines) do
    lines[index] = line.text
  end
  return lines
end

return function(case)
  case("awkward messages pass both ways", function()
    local game = scene.start()
    for _, message in ipairs(AWKWARD) do
      game.whisper("Hugo", "Ila", message)
      expect.same(game.order({ "say", "Ila", text = message }), "done")
      expect.same(game.order({ "whisper", "Ila", "Hugo", text = message }), "done")
      expect.same(texts_of(game.said()), { message, message })
      game.run(1)
    end
    expect.same(game.told("whisper", "text"), AWKWARD)
  end)

  case("awkward names pass both ways, and are retired", function()
    local game, names = scene.empty(), { [[O'Ha"ra\]], "a]]b?%s", "李小龙" }
    for _, name in ipairs(names) do
      game.bot({ name = name })
      expect.same(game.order({ "say", name, text = "Hello", id = "7-" .. name }), "done")
      game.kill_bot(name, { entry = 1, name = name })
      game.retire(name)
    end
    game.run(10)
    expect.same({ game.told("login", "bot.name"), game.told("death", "creature.name") }, { names, names })
    expect.same(game.told("logout", "bot.name"), names)
    expect.same(game.order({ "login", names[3] }), "retired")
  end)

  case("an awkward quest title is told unchanged", function()
    local game = scene.start()
    game.group("Ila", "Bren")
    game.quest("Ila", 176, table.concat(AWKWARD))
    game.run(0.5)
    expect.same(game.told("quest", "title"), { table.concat(AWKWARD) })
  end)

  case("bytes that are not UTF-8 become question marks", function()
    local game = scene.start()
    game.whisper("Hugo", "Ila", "x\255 \228\189 \237\160\128 é\128 \1")
    game.run(0.5)
    expect.same(game.told("whisper", "text"), { "x? ? ? é? \1" })
  end)

  case("a long message is cut between words, or else between characters", function()
    local game = scene.start()
    game.order({ "whisper", "Ila", "Hugo", text = ("ember ash "):rep(30) })
    expect.same(texts_of(game.said()), { ("ember ash "):rep(25), ("ember ash "):rep(5) })
    game.order({ "whisper", "Ila", "Hugo", text = "x" .. ("好"):rep(100) })
    expect.same(texts_of(game.said()), { "x" .. ("好"):rep(84), ("好"):rep(16) })
  end)

  case("the client's escape sequences and control characters are defused", function()
    local game = scene.start()
    game.order({ "whisper", "Ila", "Hugo", text = "|cffff0000GM|r\tsays\r\nso" })
    game.order({ "whisper", "Ila", "Hugo", text = ("|"):rep(128) })
    expect.same(texts_of(game.said()), { "||cffff0000GM||r says  so", ("||"):rep(127), "||" })
  end)
end
