-- Assertions. They are counted, so that a case with none fails.
local json = require("json")

local expect = { count = 0, complaint = nil }

local function check(holds, problem, ...)
  expect.count = expect.count + 1
  if not holds then
    error(problem:format(...), 3)
  end
end

-- Compares tables by their contents.
function expect.same(actual, wanted)
  actual, wanted = json.encode(actual), json.encode(wanted)
  check(actual == wanted, "got %s\nwanted %s", actual, wanted)
end

function expect.between(actual, least, most)
  check(actual >= least and actual <= most, "got %s, wanted %s to %s", actual, least, most)
end

function expect.contains(actual, part)
  check(actual:find(part, 1, true), "%q is not in %q", part, actual)
end

-- Expects the stand-in itself to object to what `action` does.
function expect.objection(part, action)
  pcall(action)
  local complaint = expect.complaint or "no complaint"
  expect.complaint = nil
  check(complaint:find(part, 1, true), "%q is not in %q", part, complaint)
end

return expect
