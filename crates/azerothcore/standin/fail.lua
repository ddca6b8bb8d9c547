-- Reports what the real game would not survive, or would get wrong. Call it like string.format.
local fail = {}

-- Ends the process. It raises no Lua error, so the script under test cannot catch it.
function fail.stop(message)
  io.stdout:flush()
  io.stderr:write(debug.traceback("stand-in: " .. message, 3), "\n")
  os.exit(1)
end

return setmetatable(fail, { __call = function(_, cause, ...) fail.stop(cause:format(...)) end })
