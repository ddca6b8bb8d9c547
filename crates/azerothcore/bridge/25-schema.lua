
-- Schema: a missing table or column aborts the whole game server, so nothing is queried before it is seen. ---------

local schema = {
  ready = false,
  has_accounts = false,
  has_quests = false,
  ---@type string? names this load of the script in what it writes; set before `ready` is
  load_name = nil,
}

-- A column may name the key it must have: acting at most once rests on the receipts' primary key.
local CHARACTER_TABLES = {
  emberwake_events = "id:pri slot:uni serial:uni kind at body acknowledged_at",
  emberwake_commands = "id:pri verb guid name account other_guid other_name target text issued_at expires_at",
  emberwake_receipts = "command:pri outcome at acknowledged_at claimant",
  emberwake_retired = "guid name account",
  characters = "guid name account deletedate",
  group_member = "guid memberguid",
}

---@param query fun(statement: string): userdata?
---@param tables table<string, string> lower-case column names by table
---@return string? missing empty if nothing is; nil if the database did not answer
local function missing_columns(query, tables)
  local wanted, table_names, column_names = {}, {}, {}
  for name, columns in pairs(tables) do
    table_names[#table_names + 1] = name
    for column in columns:gmatch("%S+") do
      wanted[name .. "." .. column] = true
      column_names[#column_names + 1] = column:match("[^:]+")
    end
  end
  -- These names are the script's own. As plain strings they let the server open only the tables named.
  local rows = sql.ask(query, 3, ([[
    SELECT TABLE_NAME, COLUMN_NAME, COLUMN_KEY FROM information_schema.COLUMNS
    WHERE TABLE_SCHEMA = DATABASE() AND TABLE_NAME IN ('%s') AND LOWER(COLUMN_NAME) IN ('%s')
  ]]):format(table.concat(table_names, "','"), table.concat(column_names, "','")))
  if not rows then
    return nil
  end
  for _, row in ipairs(rows) do
    local column = row[1] .. "." .. row[2]:lower()
    wanted[column] = nil
    wanted[column .. ":" .. row[3]:lower()] = nil
  end
  local missing = {}
  for column in pairs(wanted) do
    missing[#missing + 1] = column:gsub(":%a+", " (as a unique key)")
  end
  table.sort(missing)
  return table.concat(missing, ", ", 1, math.min(#missing, 5)) .. (missing[6] and " and more" or "")
end

local logged_problem

---A database that does not answer changes nothing, or an outage would make the script deaf to the game.
function schema.check()
  schema.load_name = schema.load_name or sql.column("SELECT UUID()")[1]
  local in_characters = missing_columns(CharDBQuery, CHARACTER_TABLES)
  local in_auth = missing_columns(AuthDBQuery, { account = "id username" })
  local in_world = missing_columns(WorldDBQuery, { quest_template = "id logtitle" })
  if in_auth then
    schema.has_accounts = in_auth == ""
  end
  if in_world then
    schema.has_quests = in_world == ""
  end

  local problem
  if in_characters and in_characters ~= "" then
    problem = "the characters database lacks " .. in_characters .. ". Apply emberwake.sql to it."
  elseif not (in_characters and in_auth and schema.load_name) then
    return
  elseif not schema.has_accounts and build.detection ~= "IsRandomBot" then
    problem = "the auth database lacks " .. in_auth .. ", and this build cannot tell bots from humans without it."
  end
  if problem and problem ~= logged_problem then
    PrintError("[Emberwake] Idle, because " .. problem)
  elseif not problem and not schema.ready then
    PrintInfo("[Emberwake] Running. Bots are told by " .. build.detection .. ".")
  end
  logged_problem, schema.ready = problem, not problem
end
