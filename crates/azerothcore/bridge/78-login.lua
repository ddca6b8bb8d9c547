
-- Verbs of presence: login and logout. ---------------------------------------------------------------------------

local LOGIN_SECONDS = 30

---@param command Command
---@return string?
local function check_stored_character(command)
  local row = sql.read(CharDBQuery, "SELECT name, account FROM characters WHERE guid = ? AND deleteDate IS NULL",
    command.guid)[1]
  if not row or row[1] ~= command.name or tonumber(row[2]) ~= command.account then
    return "wrong_identity"
  end
  -- Playerbots would log in any character at all, a human's too.
  return not identity.is_bot_account(command.account) and "not_a_bot" or retired.includes(command) and "retired" or nil
end

verbs.login = { supported = build.has_manager }

function verbs.login.step(command, progress)
  if progress.confirming then
    return checks.find_actor(command) and "done" or clock.now() >= progress.give_up_at and "no_effect" or 1
  end
  local refusal = check_stored_character(command)
  if refusal then
    return refusal
  elseif presence.find(command.guid) then
    return select(2, checks.find_actor(command)) or "done"
  elseif not presence.online[command.guid] then
    -- Playerbots would load a second copy of a bot that is between two maps.
    rotation.log_in(command.guid)
  end
  progress.confirming, progress.give_up_at = true, clock.now() + LOGIN_SECONDS
  return 1
end

verbs.logout = { supported = build.has_manager }

function verbs.logout.step(command)
  local bot, refusal = checks.find_actor(command)
  refusal = refusal or checks.free_of_humans(bot)
  if refusal then
    return refusal
  end
  rotation.log_out(command.guid)
  return presence.find(command.guid) and "no_effect" or "done"
end
