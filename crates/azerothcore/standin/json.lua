-- JSON for the driver's answers and the cases' reading of events. It shares no code with the script under test.
local json = {}

local function escape(character)
  return ("\\u%04x"):format(character:byte())
end

-- An empty table is a list.
function json.encode(value)
  if value == nil then
    return "null"
  elseif type(value) == "string" then
    return '"' .. value:gsub('[%z\1-\31"\\]', escape) .. '"'
  elseif type(value) ~= "table" then
    return tostring(value)
  end
  local parts = {}
  if value[1] ~= nil or next(value) == nil then
    for index, item in ipairs(value) do
      parts[index] = json.encode(item)
    end
    return "[" .. table.concat(parts, ",") .. "]"
  end
  for key, item in pairs(value) do
    parts[#parts + 1] = json.encode(tostring(key)) .. ":" .. json.encode(item)
  end
  table.sort(parts)
  return "{" .. table.concat(parts, ",") .. "}"
end

local decode_at

local function decode_string(source, at)
  local content, after = source:match('^"([^"%z\1-\31]*)"()', at)
  assert(content and not content:gsub("\\u00[0-7]%x", ""):find("\\"), "bad JSON string")
  return content:gsub("\\u(%x%x%x%x)", function(code) return string.char(tonumber(code, 16)) end), after
end

local function decode_container(source, at, closer)
  local result = {}
  if source:sub(at, at) == closer then
    return result, at + 1
  end
  while true do
    local key = #result + 1
    if closer == "}" then
      key, at = decode_string(source, at)
      at = assert(source:match("^:()", at), "colon expected")
    end
    result[key], at = decode_at(source, at)
    if source:sub(at, at) == closer then
      return result, at + 1
    end
    at = assert(source:match("^,()", at), "comma expected")
  end
end

function decode_at(source, at)
  local first = source:sub(at, at)
  if first == "{" or first == "[" then
    return decode_container(source, at + 1, first == "{" and "}" or "]")
  elseif first == '"' then
    return decode_string(source, at)
  end
  local word, after = source:match("^([-%w]+)()", at)
  if word == "true" or word == "false" then
    return word == "true", after
  end
  return assert(word and word:find("^%-?%d+$") and tonumber(word), "whole number expected"), after
end

-- Takes only the part of JSON that events may use: no spaces, nulls or fractions, and only \u escapes.
function json.decode(source)
  local value, after = decode_at(source, 1)
  assert(after == #source + 1, "text after the JSON")
  return value
end

return json
