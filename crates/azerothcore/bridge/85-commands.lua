
-- Commands: claim, wait until the claim can be read back, act, and write the receipt until it can be read back. ----

local commands = {}

local MOST_JOBS = 200
-- Kept free for whispers, so that a human is answered while bots wait for each other.
local JOBS_FOR_WHISPERS = 20
local CLAIMS_PER_POLL = 20
local STEPS_PER_TICK = 10
local PATIENCE_SECONDS = 45
local RETRY_SECONDS = 1
local PASSING_OBSTACLES = { too_far = true, in_combat = true, dead = true }

---A command in hand. Its row is read afresh for every step, because it may have been withdrawn.
---@class Job
---@field id string
---@field due number
---@field patient_until number
---@field progress Progress
---@field obstacle string? what it is waiting out
---@field outcome string? set once it must never be stepped again

---@type table<string, Job>
local jobs = {}
local job_count = 0

---@return string[]
function commands.supported_verbs()
  local names = {}
  for name, verb in pairs(verbs) do
    names[#names + 1] = verb.supported and name or nil
  end
  table.sort(names)
  return names
end

function commands.claim_new()
  local room = math.min(CLAIMS_PER_POLL, MOST_JOBS - job_count)
  if room == 0 then
    return
  end
  local claimed = {}
  for _, row in ipairs(sql.read(CharDBQuery, [[
    SELECT c.id, c.verb FROM emberwake_commands c LEFT JOIN emberwake_receipts r ON r.command = c.id
    WHERE c.expires_at > UNIX_TIMESTAMP() AND r.command IS NULL
    ORDER BY c.verb <> 'whisper', c.issued_at, c.id LIMIT ?]], room)) do
    local id = row[1]
    if not jobs[id] and (row[2] == "whisper" or job_count < MOST_JOBS - JOBS_FOR_WHISPERS) then
      -- The fraction keeps jobs of one poll in the order in which they were issued.
      local due = clock.now() + (#claimed + 1) / 1000
      jobs[id] = { id = id, due = due, patient_until = clock.now() + PATIENCE_SECONDS, progress = {} }
      job_count, claimed[#claimed + 1] = job_count + 1, id
    end
  end
  receipts.open(claimed, "claimed")
end

function commands.interrupt_abandoned()
  local ids = { "" }
  for id in pairs(jobs) do
    ids[#ids + 1] = id
  end
  receipts.interrupt_other_claims(ids)
end

---@param job Job
---@param command Command? nil if it has expired or gone
---@return string|number result an outcome, or seconds until the next step
local function step(job, command)
  if not command then
    return job.obstacle or "expired"
  end
  local verb = verbs[command.verb]
  if not verb or not verb.supported then
    return "unsupported"
  end
  local result = verb.step(command, job.progress)
  job.obstacle = verb.patient and not job.progress.started and PASSING_OBSTACLES[result] and result or nil
  return job.obstacle and clock.now() < job.patient_until and RETRY_SECONDS or result
end

---@param row string[] as selected by commands.advance
---@return Command
local function command_of(row)
  return {
    verb = row[5], guid = tonumber(row[6]), name = row[7], account = tonumber(row[8]),
    other_guid = tonumber(row[9]) or 0, other_name = row[10], target = tonumber(row[11]) or 0, text = row[12],
  }
end

---@param job Job
---@param row string[]? its receipt and command; nil if there is no receipt
local function advance_job(job, row)
  job.due = clock.now() + RETRY_SECONDS
  if not row and not job.outcome then
    -- The claim has not landed. If it was lost, a later poll finds the command again.
    if clock.now() < job.patient_until then
      return
    end
  elseif row and row[2] == "claimed" and row[3] == schema.load_name then
    if not job.outcome then
      local actionable = row[4] == "1" or job.progress.confirming and row[5] ~= ""
      -- Should the step raise an error halfway, this is what stays, and the step is not repeated.
      job.outcome = "interrupted"
      local result = step(job, actionable and command_of(row) or nil)
      if type(result) == "number" then
        job.outcome, job.due = nil, clock.now() + result
        return
      end
      job.outcome = result
    end
    return receipts.close({ job.id }, job.outcome)
  end
  jobs[job.id], job_count = nil, job_count - 1
end

---@return Job[]
local function most_overdue_jobs()
  local due = {}
  for _, job in pairs(jobs) do
    due[#due + 1] = job.due <= clock.now() and job or nil
  end
  table.sort(due, function(one, other)
    return one.due < other.due or one.due == other.due and one.id < other.id
  end)
  for index = #due, STEPS_PER_TICK + 1, -1 do
    due[index] = nil
  end
  return due
end

function commands.advance()
  local due, ids, rows = most_overdue_jobs(), {}, {}
  for index, job in ipairs(due) do
    ids[index] = job.id
  end
  if not ids[1] then
    return
  end
  local answer = sql.ask(CharDBQuery, 12, [[
    SELECT r.command, r.outcome, r.claimant, c.expires_at > UNIX_TIMESTAMP(),
      c.verb, c.guid, c.name, c.account, c.other_guid, c.other_name, c.target, c.text
    FROM emberwake_receipts r LEFT JOIN emberwake_commands c ON c.id = r.command WHERE r.command IN (?)]], ids)
  if not answer then
    return
  end
  for _, row in ipairs(answer) do
    rows[row[1]] = row
  end
  for _, job in ipairs(due) do
    advance_job(job, rows[job.id])
  end
end
