-- The game's databases, on a real server. Any SQL error is fatal, as it can be in the game.
local fail = require("fail")
local driver = require("luasql.mysql").mysql()

local Database = {}
Database.__index = Database

local function quote(value)
  if type(value) == "string" then
    return "X'" .. value:gsub(".", function(byte) return ("%02X"):format(byte:byte()) end) .. "'"
  end
  return tostring(value)
end

-- Fills each `?` with a literal.
function Database.fill(template, ...)
  local values, used = { ... }, 0
  return (template:gsub("%?", function()
    used = used + 1
    return quote(values[used])
  end))
end

function Database.new(port, prefix)
  return setmetatable({ port = port, prefix = prefix, connections = {} }, Database)
end

-- `which` is characters, auth, playerbots or world; or "server", for no database.
function Database:connection(which)
  if not self.connections[which] then
    local name = which == "server" and "" or self.prefix .. "_" .. which
    local connection, problem = driver:connect(name, "root", "", "127.0.0.1", self.port)
    if not connection then
      fail("%s", problem)
    end
    connection:execute("SET NAMES utf8mb4")
    self.connections[which] = connection
  end
  return self.connections[which]
end

-- Gives rows of strings with the columns' names and types, or the number of rows changed.
function Database:run(which, statement)
  local cursor, problem = self:connection(which):execute(statement)
  if not cursor and (problem:find("gone away") or problem:find("Lost connection")) then
    -- The core reconnects too.
    self.connections[which] = nil
    cursor, problem = self:connection(which):execute(statement)
  end
  if not cursor then
    fail("SQL error: %s\nin: %s", problem, statement:sub(1, 500))
  elseif type(cursor) == "number" then
    return cursor
  end
  local rows, names, types = {}, cursor:getcolnames(), cursor:getcoltypes()
  for index = 1, cursor:numrows() do
    rows[index] = cursor:fetch({}, "n")
  end
  cursor:close()
  return rows, names, types
end

function Database:write(which, template, ...)
  return self:run(which, Database.fill(template, ...))
end

-- Gives rows keyed by column name, with numbers as numbers.
function Database:records(which, statement)
  local rows, names, types = self:run(which, statement)
  if not names then
    return rows
  end
  for index, row in ipairs(rows) do
    rows[index] = {}
    for column, name in ipairs(names) do
      rows[index][name] = types[column]:find("^number") and tonumber(row[column] or "") or row[column]
    end
  end
  return rows
end

function Database:apply(which, source)
  for statement in source:gsub("%-%-[^\n]*", ""):gsub("{prefix}", self.prefix):gmatch("[^;]+") do
    if statement:find("%S") then
      self:run(which, statement)
    end
  end
end

function Database:create(schema, bridge_sql)
  for which, connection in pairs(self.connections) do
    connection:close()
    self.connections[which] = nil
  end
  self:apply("server", schema)
  self:apply("characters", bridge_sql or "")
end

-- Much quicker than creating the databases again.
function Database:empty()
  for _, which in ipairs({ "characters", "auth", "playerbots", "world" }) do
    for _, row in ipairs((self:run(which, "SHOW TABLES"))) do
      self:run(which, "DELETE FROM `" .. row[1] .. "`")
    end
  end
end

return Database
