-- A stand-in for an AzerothCore server with mod-ale and Playerbots, for tests in other languages to drive.
-- Usage: serve.lua --port PORT --prefix NAME [--script FILE --sql FILE] [--generation NAME]
-- The generations are listed in playerbots.lua.
-- It prints "ready", then runs each line of input as Lua with a global `game`, and answers with a line of JSON.
local folder = arg[0]:match("^(.*)/") or "."
package.path = folder .. "/?.lua;" .. package.path

local Database = require("database")
local fail = require("fail")
local json = require("json")
local new_game = require("game")
local options = require("options").parse(arg, folder)

local database = Database.new(options.port, options.prefix)
database:create(options.schema, options.sql)
local globals = setmetatable({ game = new_game(database, options.script, options.generation) }, { __index = _G })

io.stdout:setvbuf("line")
print("ready")
for line in io.lines() do
  local chunk, problem = load("return " .. line, "=input", "t", globals)
  if not chunk then
    chunk, problem = load(line, "=input", "t", globals)
  end
  print(json.encode(((chunk or fail("%s", problem))())))
end
