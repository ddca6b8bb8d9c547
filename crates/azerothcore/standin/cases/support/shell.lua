local shell = {}

-- Runs a program with no input. Gives what it printed, errors included, and its exit status.
function shell.run(...)
  local words = {}
  for index, word in ipairs({ ... }) do
    words[index] = "'" .. tostring(word):gsub("'", "'\\''") .. "'"
  end
  -- LuaJIT's close does not tell the status.
  local pipe = assert(io.popen(table.concat(words, " ") .. " </dev/null 2>&1; echo \"status $?\""))
  local output, status = pipe:read("*a"):match("^(.*)status (%d+)\n$")
  pipe:close()
  return output, tonumber(status)
end

return shell
