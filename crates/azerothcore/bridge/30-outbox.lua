
-- Outbox: events on their way to emberwake_events. The game reports no failed write, so each is read back. ---------

local outbox = { dropped = 0 }

local HELD_LIMIT = 4000
local HELD_LIMIT_FOR_DEATHS = 2 * HELD_LIMIT
local EVENTS_PER_WRITE = 100
local FIRST_RESEND_SECONDS = 5
local LONGEST_RESEND_SECONDS = 60
local KEEP_UNREAD_SECONDS = 30 * 24 * 3600
local EVENTS_PER_PRUNE = 100

---@class Event
---@field serial string unique in the table, so that writing it again changes nothing
---@field kind string
---@field body string
---@field happened number
---@field wait number? how long its latest write is given to land
---@field resend_at number?

local unsent, unconfirmed, last_serial = queue.new(), queue.new(), 0

---@param events Event[]
local function write_events(events)
  local rows = {}
  for index, event in ipairs(events) do
    event.wait = event.wait and math.min(2 * event.wait, LONGEST_RESEND_SECONDS) or FIRST_RESEND_SECONDS
    event.resend_at = clock.now() + event.wait
    rows[index] = sql.fill("(?, ?, UNIX_TIMESTAMP() - ?, ?)",
      event.serial, event.kind, math.floor(clock.now() - event.happened), event.body)
  end
  if rows[1] then
    CharDBExecute("INSERT IGNORE INTO emberwake_events (serial, kind, at, body) VALUES " .. table.concat(rows, ","))
  end
end

---@param kind string
---@param body table
---@param limit integer
local function hold_event(kind, body, limit)
  if queue.length(unsent) + queue.length(unconfirmed) >= limit then
    outbox.dropped = outbox.dropped + 1
    return
  end
  last_serial = last_serial + 1
  queue.push(unsent, {
    serial = schema.load_name .. ":" .. last_serial, kind = kind, body = text.json(body), happened = clock.now(),
  })
end

function outbox.flush()
  local events = queue.take(unsent, EVENTS_PER_WRITE)
  write_events(events)
  for _, event in ipairs(events) do
    queue.push(unconfirmed, event)
  end
end

---Queues an event for the next tick, or drops it if too many are held.
---@param kind string
---@param body table
function outbox.add(kind, body)
  hold_event(kind, body, HELD_LIMIT)
end

---A death has room where other events have none, and does not wait for a tick.
---@param body table
function outbox.add_death(body)
  hold_event("death", body, HELD_LIMIT_FOR_DEATHS)
  outbox.flush()
end

---Writes an event over the last one in its slot. It is not read back, because the next will soon follow.
---@param slot string
---@param kind string
---@param body table
function outbox.replace(slot, kind, body)
  sql.write("REPLACE INTO emberwake_events (slot, kind, at, body) VALUES (?, ?, UNIX_TIMESTAMP(), ?)",
    slot, kind, text.json(body))
end

---Forgets the oldest events if they have landed, and writes again those that are overdue.
function outbox.confirm()
  local events, serials = queue.take(unconfirmed, EVENTS_PER_WRITE), {}
  for index, event in ipairs(events) do
    serials[index] = event.serial
  end
  if not serials[1] then
    return
  end
  local rows = sql.ask(CharDBQuery, 1, "SELECT serial FROM emberwake_events WHERE serial IN (?)", serials)
  local landed, missing, overdue = {}, {}, {}
  for _, row in ipairs(rows or {}) do
    landed[row[1]] = true
  end
  for _, event in ipairs(events) do
    if not landed[event.serial] then
      missing[#missing + 1] = event
      overdue[#overdue + 1] = rows and event.resend_at <= clock.now() and event or nil
    end
  end
  queue.put_back(unconfirmed, missing)
  write_events(overdue)
end

---The last chance, as the script is unloaded.
function outbox.write_everything()
  for _, events in ipairs({ unconfirmed, unsent }) do
    while queue.length(events) > 0 do
      write_events(queue.take(events, EVENTS_PER_WRITE))
    end
  end
end

local last_pruned_id = 0

---Deletes what nobody has come for, a page at a time. Deaths stay, because they count however late.
function outbox.prune()
  local ids = {}
  for _, row in ipairs(sql.read(CharDBQuery, [[
    SELECT id, kind FROM (
      SELECT id, kind, at FROM emberwake_events WHERE acknowledged_at IS NULL AND id > ? ORDER BY id LIMIT ?
    ) oldest WHERE at < UNIX_TIMESTAMP() - ?]], last_pruned_id, EVENTS_PER_PRUNE, KEEP_UNREAD_SECONDS)) do
    last_pruned_id = math.max(last_pruned_id, tonumber(row[1]))
    ids[#ids + 1] = row[2] ~= "death" and tonumber(row[1]) or nil
  end
  if ids[1] then
    sql.write("DELETE FROM emberwake_events WHERE id IN (?)", ids)
  end
end
