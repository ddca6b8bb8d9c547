-- Runs the bridge script's cases: every other file in this folder. It prints a line for each.
-- Usage: run.lua --port PORT --prefix NAME --script FILE --sql FILE [--only TEXT]
local folder = arg[0]:match("^(.*)/") or "."
package.path = folder .. "/?.lua;" .. folder .. "/../?.lua;" .. package.path

local expect = require("support.expect")
local fail = require("fail")
local options = require("options").parse(arg, folder .. "/..")
local scene = require("support.scene")
local shell = require("support.shell")

if not options.script or not options.sql then
  fail("the cases need --script and --sql")
end
scene.prepare(options)
io.stdout:setvbuf("line")

-- The stand-in's complaint is kept, so that it fails its case even if something catches the error.
function fail.stop(message)
  expect.complaint = expect.complaint or message
  error(message, 0)
end

local ran, failed = 0, 0

local function run_case(name, body)
  expect.count, expect.complaint = 0, nil
  local finished, trace = xpcall(body, debug.traceback)
  local problem = not finished and trace or expect.complaint or expect.count == 0 and "it checked nothing"
  ran, failed = ran + 1, failed + (problem and 1 or 0)
  print(problem and "FAIL " .. name .. "\n" .. problem or "ok   " .. name)
end

for topic in shell.run("ls", folder):gmatch("([%w_]+)%.lua\n") do
  if topic ~= "run" then
    require(topic)(function(title, body)
      local name = topic .. ": " .. title
      if name:find(options.only or "", 1, true) then
        run_case(name, body)
      end
    end)
  end
end
print(("%d cases, %d failed"):format(ran, failed))
os.exit(ran > 0 and failed == 0 and 0 or 1)
