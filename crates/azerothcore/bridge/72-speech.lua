
-- Verbs of speech: say and whisper. -------------------------------------------------------------------------------

local LANG_UNIVERSAL = 0
local CHAT_MSG_WHISPER = 7
local SECONDS_PER_TURN = 3
local MOST_TURNS = 4
-- 600 characters of four bytes each.
local MOST_TEXT_BYTES = 2400

---@param command Command
---@return string[][]? turns the chat lines of each turn; nil if the text is empty or too long
local function turns_of(command)
  if #command.text > MOST_TEXT_BYTES then
    return nil
  end
  local turns = {}
  for turn in command.text:gmatch("[^\n]+") do
    local lines = text.chat_lines(turn)
    turns[#turns + 1] = lines[1] and lines
  end
  return turns[1] and #turns <= MOST_TURNS and turns or nil
end

---@param command Command
---@return string? refusal
---@return Player? first
---@return Player? second the first again, if it speaks alone
local function find_speakers(command)
  if command.other_guid ~= 0 then
    return checks.find_pair(command)
  end
  local bot, refusal = checks.find_actor(command)
  return refusal, bot, bot
end

verbs.say = { supported = true, patient = true }

---Once begun, a talk is finished even if the two walk apart.
function verbs.say.step(command, progress)
  local turns = turns_of(command)
  if not turns then
    return "unsupported"
  end
  local refusal, first, second = find_speakers(command)
  refusal = refusal or checks.alive(first, second) or not progress.started and checks.near(first, second)
  if refusal then
    return refusal
  end
  progress.started, progress.turn = true, (progress.turn or 0) + 1
  local speaker = progress.turn % 2 == 1 and first or second
  for _, line in ipairs(turns[progress.turn] or {}) do
    speaker:Say(line, LANG_UNIVERSAL)
  end
  return progress.turn >= #turns and "done" or SECONDS_PER_TURN
end

verbs.whisper = { supported = true }

function verbs.whisper.step(command)
  local lines = #command.text <= MOST_TEXT_BYTES and text.chat_lines(command.text) or {}
  if not lines[1] then
    return "unsupported"
  end
  local bot, refusal = checks.find_actor(command)
  if not bot then
    return refusal
  end
  local human, human_refusal = checks.find_player(command.other_guid, command.other_name)
  if not human or not identity.is_human(human) then
    return human_refusal or "wrong_identity"
  end
  for _, line in ipairs(lines) do
    if bot_commands.might_obey(line) then
      -- A human can hand their own character to Playerbots. A bare packet looks the same but passes no chat hook.
      bot:SendChatMessageToPlayer(CHAT_MSG_WHISPER, LANG_UNIVERSAL, line, human)
    else
      bot:Whisper(line, LANG_UNIVERSAL, human)
    end
  end
  return "done"
end
