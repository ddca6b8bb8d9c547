
-- Text: UTF-8, JSON, and what is safe to show in a chat window. ---------------------------------------------------

local text = {}

local CHAT_LIMIT_BYTES = 255

-- The well-formed UTF-8 sequences of more than one byte.
local UTF8_FORMS = {
  "^[\194-\223][\128-\191]",
  "^\224[\160-\191][\128-\191]",
  "^[\225-\236\238\239][\128-\191][\128-\191]",
  "^\237[\128-\159][\128-\191]",
  "^\240[\144-\191][\128-\191][\128-\191]",
  "^[\241-\243][\128-\191][\128-\191][\128-\191]",
  "^\244[\128-\143][\128-\191][\128-\191]",
}

---@param run string a byte above 127 and the continuation bytes after it
---@return string
local function repair_character(run)
  for _, form in ipairs(UTF8_FORMS) do
    local character = run:match(form)
    if character then
      return character .. ("?"):rep(#run - #character)
    end
  end
  return "?"
end

---@param bytes string
---@return string
local function valid_utf8(bytes)
  return (bytes:gsub("[\128-\255][\128-\191]*", repair_character))
end

---@param character string
---@return string
local function json_escape(character)
  return ("\\u%04x"):format(character:byte())
end

---Numbers must be whole, and an empty table is a list.
---@param value table|string|integer|boolean
---@return string
function text.json(value)
  local kind = type(value)
  if kind == "string" then
    return '"' .. valid_utf8(value):gsub('[%z\1-\31"\\]', json_escape) .. '"'
  elseif kind ~= "table" then
    return tostring(value)
  end
  local parts = {}
  if value[1] ~= nil or next(value) == nil then
    for index, item in ipairs(value) do
      parts[index] = text.json(item)
    end
    return "[" .. table.concat(parts, ",") .. "]"
  end
  for key, item in pairs(value) do
    parts[#parts + 1] = '"' .. key .. '":' .. text.json(item)
  end
  return "{" .. table.concat(parts, ",") .. "}"
end

---Cuts a message into chat lines, after a space where there is one. Control characters become spaces, and `|`,
---which starts the client's escape sequences, becomes `||`, which the client shows as one.
---@param message string
---@return string[]
function text.chat_lines(message)
  local lines, line = {}, ""
  for character in valid_utf8(message):gsub("[%z\1-\31\127]", " "):gmatch(".[\128-\191]*") do
    local shown = character == "|" and "||" or character
    if #line + #shown > CHAT_LIMIT_BYTES then
      local cut = line:match("^.*() ")
      if not cut or cut < CHAT_LIMIT_BYTES / 2 then
        cut = #line
      end
      lines[#lines + 1] = line:sub(1, cut)
      line = line:sub(cut + 1)
    end
    line = line .. shown
  end
  if line:find("[^ ]") then
    lines[#lines + 1] = line
  end
  return lines
end
