
-- Receipts: claiming commands and recording their outcomes. Every write here can be repeated safely. ---------------

local receipts = {}

local BACKLOG_PAGE = 1000
local BACKLOG_ROWS = 100

---The first receipt for a command stands.
---@param ids string[]
---@param outcome "claimed"|"expired"
function receipts.open(ids, outcome)
  local rows = {}
  for index, id in ipairs(ids) do
    rows[index] = sql.fill("(?, ?, UNIX_TIMESTAMP(), ?)", id, outcome, schema.load_name)
  end
  if rows[1] then
    CharDBExecute(
      "INSERT IGNORE INTO emberwake_receipts (command, outcome, at, claimant) VALUES " .. table.concat(rows, ","))
  end
end

---@param ids string[]
---@param outcome string
function receipts.close(ids, outcome)
  if ids[1] then
    sql.write([[
      UPDATE emberwake_receipts SET outcome = ?, at = UNIX_TIMESTAMP(), acknowledged_at = NULL
      WHERE command IN (?) AND outcome = 'claimed']], outcome, ids)
  end
end

---Answers claims that no job looks after: those of an earlier load, which may have acted on them, and those that
---landed after their job gave up.
---@param in_hand string[] ids, at least one
function receipts.interrupt_other_claims(in_hand)
  receipts.close(sql.column(
    "SELECT command FROM emberwake_receipts WHERE outcome = 'claimed' AND command NOT IN (?) LIMIT ?",
    in_hand, BACKLOG_ROWS), "interrupted")
end

local backlog_cursor = ""

---Answers commands that expired unseen. It walks the table a page at a time, as a day's commands may be many.
function receipts.expire_backlog()
  local page = sql.read(CharDBQuery,
    "SELECT MAX(id), COUNT(*) FROM (SELECT id FROM emberwake_commands WHERE id > ? ORDER BY id LIMIT ?) ids",
    backlog_cursor, BACKLOG_PAGE)[1] or { "", "0" }
  local ids = sql.column([[
    SELECT c.id FROM emberwake_commands c LEFT JOIN emberwake_receipts r ON r.command = c.id
    WHERE c.id > ? AND c.id <= ? AND c.expires_at <= UNIX_TIMESTAMP() AND r.command IS NULL
    ORDER BY c.id LIMIT ?]], backlog_cursor, page[1], BACKLOG_ROWS)
  receipts.open(ids, "expired")
  backlog_cursor = ids[BACKLOG_ROWS] or tonumber(page[2]) == BACKLOG_PAGE and page[1] or ""
end
