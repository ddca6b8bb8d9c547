
-- SQL: mod-ale cannot escape text, so every value in a statement is a whole number or a hex literal. ---------------

local sql = {}

local HEX_OF_BYTE = {}
for byte = 0, 255 do
  HEX_OF_BYTE[string.char(byte)] = ("%02X"):format(byte)
end

---@param value string|integer
---@return string
local function sql_literal(value)
  if type(value) == "number" then
    return ("%.0f"):format(value)
  end
  return "X'" .. value:gsub(".", HEX_OF_BYTE) .. "'"
end

---Fills each `?` with a value, or with a list of values, which must not be empty.
---@param template string
---@param ... string|integer|(string|integer)[]
---@return string
function sql.fill(template, ...)
  local values, used = { ... }, 0
  return (template:gsub("%?", function()
    used = used + 1
    local value = values[used]
    if type(value) ~= "table" then
      return sql_literal(value)
    end
    local literals = {}
    for index, item in ipairs(value) do
      literals[index] = sql_literal(item)
    end
    return table.concat(literals, ",")
  end))
end

---Blocks the game until the answer comes. Values are read as strings, which avoids 64-bit userdata; NULL is "".
---@param query fun(statement: string): userdata? CharDBQuery, AuthDBQuery or WorldDBQuery
---@param template string
---@return string[][] rows
function sql.read(query, template, ...)
  local rows, result = {}, query(sql.fill(template, ...))
  if result then
    local width = result:GetColumnCount()
    repeat
      local row = {}
      for column = 1, width do
        row[column] = result:GetString(column - 1)
      end
      rows[#rows + 1] = row
    until not result:NextRow()
  end
  return rows
end

---A failed query looks like one with no rows, so this asks for a blank row as well, to tell the two apart.
---@param query fun(statement: string): userdata?
---@param width integer how many columns it selects
---@param template string a SELECT with no ORDER BY or LIMIT
---@return string[][]? rows nil if the query failed
function sql.ask(query, width, template, ...)
  local answer, rows = sql.read(query, template .. " UNION ALL SELECT NULL" .. (", NULL"):rep(width - 1), ...), {}
  for _, row in ipairs(answer) do
    rows[#rows + 1] = table.concat(row) ~= "" and row or nil
  end
  return answer[1] and rows
end

---@param template string
---@return string[] values the first column of a query on the characters database
function sql.column(template, ...)
  local values = {}
  for index, row in ipairs(sql.read(CharDBQuery, template, ...)) do
    values[index] = row[1]
  end
  return values
end

---Queues a write to the characters database. It lands later, so the next read may miss it.
---@param template string
function sql.write(template, ...)
  CharDBExecute(sql.fill(template, ...))
end
