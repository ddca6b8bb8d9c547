
-- Retired: keeping the bots in emberwake_retired logged out. ------------------------------------------------------

local retired = {}

local RETIRED_SECONDS = 10
local RETIRED_PER_TICK = 100
-- Each logout saves a character.
local LOGOUTS_PER_TICK = 3

---@param name string
---@return boolean
local function is_protected(name)
  for _, protected in ipairs(settings.protected_names) do
    if protected:lower() == name:lower() then
      return true
    end
  end
  return false
end

---Also true if the table cannot be read.
---@param person Person
---@return boolean
function retired.includes(person)
  return not is_protected(person.name) and sql.column(
    "SELECT COUNT(*) FROM emberwake_retired WHERE guid = ? AND name = ? AND account = ?",
    person.guid, person.name, person.account)[1] ~= "0"
end

---@param guid integer
---@param name string
---@param account integer
---@return boolean logged_out
local function keep_out(guid, name, account)
  local bot = presence.online[guid] and presence.find(guid)
  if not bot or not identity.matches(bot, name, account) or is_protected(name) or not identity.is_bot(bot) then
    return false
  end
  rotation.log_out(guid)
  return true
end

---@type integer? the last guid read in this round; nil between rounds
local retired_cursor
local next_round_at = 0

---Acts on one page of the table, straight after reading it.
function retired.enforce()
  if not build.has_manager or not retired_cursor and clock.now() < next_round_at then
    return
  elseif not retired_cursor then
    retired_cursor, next_round_at = 0, clock.now() + RETIRED_SECONDS
  end
  local rows = sql.read(CharDBQuery,
    "SELECT guid, name, account FROM emberwake_retired WHERE guid > ? ORDER BY guid LIMIT ?",
    retired_cursor, RETIRED_PER_TICK)
  local logouts = 0
  for _, row in ipairs(rows) do
    retired_cursor = tonumber(row[1])
    logouts = logouts + (keep_out(retired_cursor, row[2], tonumber(row[3])) and 1 or 0)
    if logouts == LOGOUTS_PER_TICK then
      return
    end
  end
  if #rows < RETIRED_PER_TICK then
    retired_cursor = nil
  end
end
