-- A fresh game for each case, with Emberwake's side of the tables added to it.
local Database = require("database")
local json = require("json")
local new_game = require("game")

local scene = { HOGGER = { entry = 448, name = "Hogger" } }

-- Expiry is by the database's real clock, so cases move the deadline and never wait for it.
local NEVER_DUE_SECONDS = 3600

local database, schema_is_altered

function scene.prepare(options)
  scene.options, database, schema_is_altered = options, Database.new(options.port, options.prefix), true
end

local function add_commands(game)
  local issued = 0

  -- `command` is { verb, who, other } and any columns to set. Gives the id.
  function game.issue(command)
    issued = issued + 1
    local who, other = game.state(command[2]), command[3] and game.state(command[3]) or { guid = 0, name = "" }
    local id = command.id or ("7-%04d"):format(issued)
    database:write("characters", [[
      INSERT IGNORE INTO emberwake_commands
        (id, verb, guid, name, account, other_guid, other_name, target, text, issued_at, expires_at)
      VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, UNIX_TIMESTAMP(), UNIX_TIMESTAMP() + ?)]],
      id, command[1], command.guid or who.guid, command.name or who.name, command.account or who.account, other.guid,
      command.other_name or other.name, command.target or 0, command.text or "", command.lasts or NEVER_DUE_SECONDS)
    return id
  end

  function game.withdraw(id)
    database:write("characters", "UPDATE emberwake_commands SET expires_at = UNIX_TIMESTAMP() WHERE id = ?", id)
  end

  function game.outcome(id)
    local receipt = game.sql(Database.fill("SELECT outcome FROM emberwake_receipts WHERE command = ?", id))[1]
    return receipt and receipt.outcome
  end

  -- Gives the outcome. A command that is still waiting after a few seconds is withdrawn, and names its obstacle.
  function game.order(command)
    local id = game.issue(command)
    for second = 1, 6 do
      game.run(1)
      if (game.outcome(id) or "claimed") ~= "claimed" then
        break
      elseif second == 4 then
        game.withdraw(id)
      end
    end
    return game.outcome(id)
  end

  function game.retire(name, changes)
    local who = game.state(name)
    changes = changes or {}
    database:write("characters", "INSERT INTO emberwake_retired (guid, name, account) VALUES (?, ?, ?)",
      who.guid, changes.name or who.name, changes.account or who.account)
  end
end

local function add_reading(game)
  -- The bodies, oldest first.
  function game.events(kind)
    local rows = game.sql(Database.fill("SELECT body FROM emberwake_events WHERE kind = ? ORDER BY id", kind))
    for index, row in ipairs(rows) do
      rows[index] = json.decode(row.body)
    end
    return rows
  end

  -- One value from each event, by a path such as "bot.name".
  function game.told(kind, path)
    local values = game.events(kind)
    for index, value in ipairs(values) do
      for key in path:gmatch("[^.]+") do
        value = value[key]
      end
      values[index] = value == nil and "none" or value
    end
    return values
  end

  -- `rows` is what follows FROM.
  function game.count(rows) return tonumber(game.sql("SELECT COUNT(*) AS n FROM " .. rows)[1].n) end

  function game.person(name)
    local state = game.state(name)
    return { guid = state.guid, name = state.name, account = state.account }
  end
end

local function with_settings(script, settings)
  for name, value in pairs(settings or {}) do
    local changed
    script, changed = script:gsub("\n  " .. name .. " = [^\n]*", "\n  " .. name .. " = " .. value .. ",", 1)
    assert(changed == 1, "no such setting")
  end
  return script
end

-- A game with nobody in it. `setup` may have a generation, settings as Lua source, another script, and
-- `alter`: SQL to run before the script loads, after which the case too may change the schema.
function scene.empty(setup)
  setup = setup or {}
  if schema_is_altered then
    database:create(scene.options.schema, scene.options.sql)
  else
    database:empty()
  end
  schema_is_altered = setup.alter ~= nil
  database:apply("characters", setup.alter or "")
  local game = new_game(database, with_settings(setup.script or scene.options.script, setup.settings), setup.generation)
  add_commands(game)
  add_reading(game)
  return game
end

-- The bots Ila, Bren and Cael and the human Hugo, all of level 10 and on one spot, and already seen by the script.
function scene.start(setup)
  local game = scene.empty(setup)
  for _, name in ipairs({ "Ila", "Bren", "Cael" }) do
    game.bot({ name = name })
  end
  game.human({ name = "Hugo" })
  game.run(0.5)
  return game
end

return scene
