-- mod-ale's part: the sandbox, callbacks, timers, delayed writes, and handles that check how they are used.
local fail = require("fail")

local unpack = rawget(table, "unpack") or rawget(_G, "unpack")

local Engine = {}
Engine.__index = Engine

local STEP_MS = 50
local LUA_STATE_CLOSE = 16
-- Keys that the script cannot name.
local CLASS, OBJECT, CALLBACK = {}, {}, {}

-- Marks a name that other builds have. Reading it gives nil, where reading an unknown name fails.
Engine.ABSENT = {}

function Engine.new(database)
  return setmetatable({
    database = database,
    now_ms = 0,
    write_lag_ms = STEP_MS,
    writes = {},
    forbidden = {},
    classes = {},
    globals = {},
    hooks = { player = {}, server = {} },
    timers = {},
    depth = 0,
    callback = 0,
    calls = 0,
    queries = 0,
    busiest = { calls = 0, queries = 0 },
  }, Engine)
end

function Engine:handle(class, object)
  if object == nil then
    return nil
  end
  local lasting = self.classes[class].lasting
  return setmetatable({ [CLASS] = class, [OBJECT] = object, [CALLBACK] = not lasting and self.callback },
    self.classes[class].metatable)
end

function Engine:handles(class, objects)
  local handles = {}
  for index, object in ipairs(objects) do
    handles[index] = self:handle(class, object)
  end
  return handles
end

function Engine:argument(name, position, kind, value)
  if kind == "uint" then
    if type(value) == "number" and value % 1 == 0 and value >= 0 and value < 2 ^ 32 then
      return value
    end
  elseif type(value) == kind then
    return value
  elseif type(value) == "table" and rawget(value, CLASS) == kind then
    local object, callback = value[OBJECT], value[CALLBACK]
    if callback and (callback ~= self.callback or object.freed_in == callback) then
      fail("%s: argument %d is an expired %s handle", name, position, kind)
    end
    return object
  end
  fail("%s: argument %d must be %s, not %s", name, position, kind, tostring(value))
end

-- `signature` lists the arguments' kinds, such as "Player string uint?". The body gets objects, not handles.
function Engine:checked(name, signature, body)
  local kinds, optional, least = {}, {}, 0
  for kind, mark in signature:gmatch("(%w+)(%??)") do
    kinds[#kinds + 1], optional[#kinds + 1] = kind, mark == "?"
    least = mark == "?" and least or #kinds
  end
  return function(...)
    self.calls = self.calls + 1
    local count = select("#", ...)
    if count < least or count > #kinds then
      fail("%s: %d arguments given for (%s)", name, count, signature)
    elseif count == 1 then
      return body(self:argument(name, 1, kinds[1], ...))
    end
    local values = { ... }
    for position = 1, count do
      if values[position] ~= nil or not optional[position] then
        values[position] = self:argument(name, position, kinds[position], values[position])
      end
    end
    return body(unpack(values, 1, count))
  end
end

local function strict(what, present, absent)
  return setmetatable(present, {
    __index = function(_, name)
      if not absent[name] then
        fail("unknown %s%s", what, tostring(name))
      end
    end,
    __newindex = function(_, name) fail("the script set %s%s", what, tostring(name)) end,
  })
end

-- `methods` maps a name to { signature, body } or ABSENT. Handles of a `lasting` class outlive their callback.
function Engine:class(class, methods, lasting)
  local present, absent = {}, {}
  for name, method in pairs(methods) do
    if method == Engine.ABSENT then
      absent[name] = true
    else
      present[name] = self:checked(class .. ":" .. name, class .. " " .. method[1], method[2])
    end
  end
  self.classes[class] = {
    methods = present,
    lasting = lasting,
    metatable = {
      __index = strict("method " .. class .. ":", present, absent),
      __newindex = function() fail("the script set a field of a %s", class) end,
      __concat = function() fail("attempt to concatenate a %s value", class) end,
      __tostring = function(handle) return handle[OBJECT].digits or class end,
      __eq = function(one, other) return one[OBJECT] == other[OBJECT] end,
    },
  }
end

function Engine:global(name, signature, body)
  self.globals[name] = self:checked(name, signature, body)
end

local function or_fail(finished, ...)
  if not finished then
    fail("Lua error in the script: %s", tostring((...)))
  end
  return true, ...
end

-- The clock, files and loaders are left out on purpose, though mod-ale has them: the script must not use them.
function Engine:sandbox()
  local present = {
    -- The script has no errors that it expects, so one that it catches is a failure too.
    pcall = function(...) return or_fail(pcall(...)) end,
    type = function(value) return type(value) == "table" and rawget(value, CLASS) and "userdata" or type(value) end,
    jit = jit and { version = jit.version },
  }
  for name in ("_VERSION assert error ipairs math next pairs select string table tonumber tostring"):gmatch("%S+") do
    present[name] = _G[name]
  end
  local absent = { jit = true }
  for name, value in pairs(self.globals) do
    absent[name], present[name] = true, value ~= Engine.ABSENT and value or nil
  end
  return strict("global ", present, absent)
end

-- Handles stay valid until the outermost callback returns.
function Engine:call(callback, ...)
  self.depth = self.depth + 1
  local _, result = or_fail(pcall(callback, ...))
  self.depth = self.depth - 1
  if self.depth == 0 then
    self.busiest.calls = math.max(self.busiest.calls, self.calls)
    self.busiest.queries = math.max(self.busiest.queries, self.queries)
    self.callback, self.calls, self.queries = self.callback + 1, 0, 0
  end
  return result
end

-- Loading and unloading are no part of a tick.
function Engine:call_unmeasured(callback, ...)
  local busiest = self.busiest
  self.busiest = { calls = 0, queries = 0 }
  self:call(callback, ...)
  self.busiest = busiest
end

-- `arguments` is a function, because handles must be made anew for each callback.
function Engine:fire(event, arguments)
  for _, hook in ipairs(self.hooks.player[event] or {}) do
    if self:call(hook, event, arguments()) ~= nil then
      fail("hook %d returned a value, which would change what the game does", event)
    end
  end
end

-- A crash gives the script no last word, and loses the writes that had not landed.
function Engine:unload(crashed)
  for _, hook in ipairs(not crashed and self.hooks.server[LUA_STATE_CLOSE] or {}) do
    self:call_unmeasured(hook, LUA_STATE_CLOSE)
  end
  self.hooks, self.timers, self.writes = { player = {}, server = {} }, {}, crashed and {} or self.writes
end

function Engine:load(source)
  local chunk, problem = load(source, "=emberwake.lua", "t", self:sandbox())
  if not chunk then
    fail("%s", problem)
  end
  self:call_unmeasured(chunk)
end

-- The core only logs most database errors: the query gives nil, and the write is lost.
function Engine:refuses(statement)
  for _, fragment in ipairs(self.forbidden) do
    if statement:find(fragment, 1, true) then
      fail("a forbidden statement: %s", statement)
    end
  end
  return self.refused ~= nil and statement:find(self.refused, 1, true) ~= nil
end

function Engine:write_later(statement)
  self.writes[#self.writes + 1] = { due_ms = self.now_ms + self.write_lag_ms, statement = statement }
end

function Engine:land_writes(until_ms)
  while self.writes[1] and self.writes[1].due_ms <= until_ms do
    self.database:run("characters", table.remove(self.writes, 1).statement)
  end
end

-- One update of the world.
function Engine:step()
  for _, timer in ipairs(self.timers) do
    if timer.left > 0 and timer.due_ms <= self.now_ms then
      timer.left, timer.due_ms = timer.left - 1, self.now_ms + timer.delay_ms
      self:call(timer.callback, timer.id, timer.delay_ms, timer.repeats)
    end
  end
  self.now_ms = self.now_ms + STEP_MS
  self:land_writes(self.now_ms)
end

return Engine
