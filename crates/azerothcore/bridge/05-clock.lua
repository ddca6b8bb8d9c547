
-- Clock: the script's only sense of time is its count of timer ticks. ---------------------------------------------

local clock = { TICK_MS = 250, ticks = 0 }

---@return number seconds since the script loaded
function clock.now()
  return clock.ticks * clock.TICK_MS / 1000
end

---Wraps a task so that it runs on the first call, and then at most once in each period.
---@param seconds number
---@param task fun()
---@return fun()
function clock.every(seconds, task)
  local due = 0
  return function()
    if clock.now() >= due then
      due = clock.now() + seconds
      task()
    end
  end
end
