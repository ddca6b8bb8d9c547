-- The stand-in objects to whatever the real game would not take. Every other case relies on this.
local expect = require("support.expect")
local scene = require("support.scene")

local shell = require("support.shell")

local function on_login(body)
  return "RegisterPlayerEvent(3, function(_, player) " .. body .. " end)"
end

-- What it is, what the stand-in says, and a script that does it.
local OFFENCES = {
  { "an unknown function", "unknown global GetBots", "GetBots()" },
  { "an unknown method", "unknown method Player:Shout", on_login("player:Shout()") },
  { "a method of a newer build", "IsRandomBot", on_login("player:IsRandomBot()"), "isbot" },
  { "a new global", "the script set global leak", "leak = 1" },
  { "running code from text", "unknown global load", "load('')" },
  { "a missing language", "2 arguments given", on_login("player:Say('Hello')") },
  { "an argument too many", "2 arguments given", on_login("player:GetName(1)") },
  { "an argument of the wrong kind", "must be Guid", "GetPlayerByGUID(1)" },
  { "a number out of range", "must be uint", "GetPlayerGUID(-1)" },
  { "an expired handle", "expired Player handle",
    on_login("CreateLuaEvent(function() player:GetName() end, 50)") },
  { "a handle to a bot that was logged out", "expired Player handle",
    on_login("GetRandomPlayerbotMgr():LogoutPlayerBot(GetPlayerGUID(1)) player:GetName()") },
  { "a hook that returns a value", "returned a value", on_login("return false") },
  { "a Lua error, even one that is caught", "Lua error", "pcall(error, 'oops')" },
  { "a SQL syntax error, even inside pcall", "SQL error", "pcall(CharDBQuery, 'SELEKT 1')" },
  { "a missing table", "SQL error", "CharDBQuery('SELECT 1 FROM nowhere')" },
  { "a missing column in a write", "SQL error", "CharDBExecute('UPDATE guild SET nothing = 1')" },
  { "a column counted from 1", "counted from 0", "CharDBQuery('SELECT 1'):GetString(1)" },
  { "joining a 64-bit value to text", "concatenate", "local _ = '' .. CharDBQuery('SELECT 1'):GetUInt64(0)" },
  { "a chat line that is too long", "cannot be sent", on_login("player:Say(('x'):rep(256), 0)") },
  { "an unknown strategy", "unknown strategy",
    "CreateLuaEvent(function() GetPlayersInWorld()[1]:GetBotAI():ChangeStrategy('+dance', 1) end, 50)" },
}

return function(case)
  for _, offence in ipairs(OFFENCES) do
    case("it objects to " .. offence[1], function()
      expect.objection(offence[2], function() scene.start({ script = offence[3], generation = offence[4] }) end)
    end)
  end

  case("it objects to a statement that a case has forbidden", function()
    local game = scene.start()
    game.forbid_statements("FROM emberwake_")
    expect.objection("forbidden", function() game.run(1) end)
  end)

  case("a read misses a write that was just queued, and no rows give nil", function()
    local game = scene.empty({ script = [[
      CharDBExecute("INSERT INTO guild (guildid) VALUES (1)")
      local function look() PrintInfo(type(CharDBQuery("SELECT guildid FROM guild"))) end
      look()
      CreateLuaEvent(look, 50)]] })
    game.run(1)
    expect.same({ game.log()[1].text, game.log()[2].text }, { "nil", "userdata" })
  end)

  case("a scripted whisper fires the whisper hook", function()
    local game = scene.start({ script = [[
      RegisterPlayerEvent(19, function(_, _, message) PrintInfo(message) end)
      CreateLuaEvent(function() GetPlayersInWorld()[1]:Whisper("Hello", 0, GetPlayersInWorld()[2]) end, 50)]] })
    expect.same(game.log()[1].text, "Hello")
  end)

  case("under serve.lua an objection ends the process", function()
    local options, path = scene.options, os.tmpname()
    local file = assert(io.open(path, "w"))
    file:write("pcall(CharDBQuery, 'SELECT 1 FROM nowhere')")
    file:close()
    local output, status = shell.run(arg[-1], options.folder .. "/serve.lua",
      "--port", options.port, "--prefix", options.prefix .. "_served", "--script", path)
    os.remove(path)
    expect.contains(output, "stand-in: SQL error")
    expect.same(status, 1)
  end)
end
