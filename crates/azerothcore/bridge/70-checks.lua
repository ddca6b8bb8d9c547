
-- Checks: each gives the outcome that refuses a command, or nil. --------------------------------------------------

---@class Command: Person
---@field verb string
---@field other_guid integer
---@field other_name string
---@field target integer
---@field text string

---What a verb remembers between its steps.
---@class Progress
---@field started boolean? it has had an effect, so obstacles are no longer waited out
---@field confirming boolean? only the read-back is left, so expiry no longer matters

---@class Verb
---@field supported boolean
---@field patient boolean? whether it waits for passing obstacles
---@field step fun(command: Command, progress: Progress): string|number an outcome, or seconds until the next step

---@type table<string, Verb>
local verbs = {}
local checks = {}

---@param guid integer
---@param name string
---@param account integer?
---@return Player?
---@return string? refusal
function checks.find_player(guid, name, account)
  local player = presence.find(guid)
  if not player then
    return nil, presence.online[guid] and "too_far" or "offline"
  elseif not identity.matches(player, name, account) then
    return nil, "wrong_identity"
  end
  return player
end

---@param guid integer
---@param name string
---@param account integer?
---@return Player?
---@return string? refusal
function checks.find_bot(guid, name, account)
  local player, refusal = checks.find_player(guid, name, account)
  if player and not identity.is_bot(player) then
    return nil, "not_a_bot"
  end
  return player, refusal
end

---@param command Command
---@return Player?
---@return string? refusal
function checks.find_actor(command)
  return checks.find_bot(command.guid, command.name, command.account)
end

---Finds two different bots of one faction.
---@param command Command
---@return string? refusal
---@return Player? actor
---@return Player? other
function checks.find_pair(command)
  local actor, refusal = checks.find_actor(command)
  if not actor then
    return refusal
  elseif command.other_guid == command.guid then
    return "wrong_identity"
  end
  local other, other_refusal = checks.find_bot(command.other_guid, command.other_name)
  if not other then
    return other_refusal
  elseif actor:GetTeam() ~= other:GetTeam() then
    return "other_faction"
  end
  return nil, actor, other
end

---@param bot Player
---@param other Player?
---@return string?
function checks.alive(bot, other)
  return not (bot:IsAlive() and (not other or other:IsAlive())) and "dead" or nil
end

---@param bot Player
---@param other Player?
---@return string?
function checks.at_ease(bot, other)
  return checks.alive(bot, other) or (bot:IsInCombat() or other and other:IsInCombat()) and "in_combat" or nil
end

---@param bot Player
---@param other Player
---@return string?
function checks.near(bot, other)
  return not sighting.are_near(bot, other) and "too_far" or nil
end

---@param members Player[]
---@return boolean
local function are_all_bots(members)
  identity.prepare(members)
  for _, member in ipairs(members) do
    if not identity.is_bot(member) then
      return false
    end
  end
  return true
end

---Only an ordinary party of bots, all online, may be changed.
---@param group Group
---@return string?
function checks.open_party(group)
  if group:IsRaidGroup() or group:IsBGGroup() or group:IsLFGGroup() then
    return "party_protected"
  end
  local members = group:GetMembers()
  return (#members < group:GetMembersCount() or not are_all_bots(members)) and "party_protected" or nil
end

---Refuses a bot that a human leads or is grouped with, even a human who is offline just now.
---@param bot Player
---@return string?
function checks.free_of_humans(bot)
  local group = bot:GetGroup()
  local members = group and group:GetMembers() or {}
  if sighting.has_human_master(bot) or not are_all_bots(members) then
    return "party_protected"
  elseif group and #members < group:GetMembersCount() then
    local accounts = sql.column(
      "SELECT c.account FROM group_member m JOIN characters c ON c.guid = m.memberGuid WHERE m.guid = ?",
      sighting.group_id(group))
    -- A member with no row, or a failed query, may hide a human.
    local bots = 0
    for _, account in ipairs(accounts) do
      bots = bots + (identity.is_bot_account(tonumber(account)) and 1 or 0)
    end
    return bots < math.max(#accounts, group:GetMembersCount()) and "party_protected" or nil
  end
end
