-- Reads `--name value` arguments, and the files that they name.
local fail = require("fail")

local options = {}

local KNOWN = { port = true, prefix = true, script = true, sql = true, generation = true, only = true }

function options.read_file(path)
  local file, problem = io.open(path, "rb")
  if not file then
    fail("%s", problem)
  end
  local content = file:read("*a")
  file:close()
  return content
end

function options.parse(arguments, folder)
  local given = {}
  for index = 1, #arguments, 2 do
    local name = arguments[index]:match("^%-%-(.+)")
    if not KNOWN[name] or not arguments[index + 1] then
      fail("unknown or incomplete option %s", arguments[index])
    end
    given[name] = arguments[index + 1]
  end
  if not tonumber(given.port or "") or not (given.prefix or ""):find("^[%w_]+$") then
    fail("usage: --port PORT --prefix NAME [--script FILE --sql FILE] [--generation NAME] [--only TEXT]")
  end
  return {
    folder = folder,
    port = tonumber(given.port),
    prefix = given.prefix,
    generation = given.generation,
    only = given.only,
    schema = options.read_file(folder .. "/schema.sql"),
    script = given.script and options.read_file(given.script),
    sql = given.sql and options.read_file(given.sql),
  }
end

return options
