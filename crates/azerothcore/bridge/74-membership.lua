
-- Verbs of membership: party, leave and recruit. Lasting refusals come first, so that none is waited for. ----------

local PARTY_SIZE = 5
local MOST_LEVELS_APART = 10
local GUILD_MASTER_RANK = 0

---@param bot Player
---@return integer id 0 for none
local function group_id_of(bot)
  local group = bot:GetGroup()
  return group and sighting.group_id(group) or 0
end

---@param members Player[]
---@param newcomer Player
---@return string?
local function check_room(members, newcomer)
  if #members >= PARTY_SIZE then
    return "party_full"
  end
  for _, member in ipairs(members) do
    if math.abs(member:GetLevel() - newcomer:GetLevel()) > MOST_LEVELS_APART then
      return "level_gap"
    end
  end
end

verbs.party = { supported = true, patient = true }

function verbs.party.step(command)
  local refusal, host, guest = checks.find_pair(command)
  if refusal then
    return refusal
  elseif group_id_of(host) ~= command.target or guest:GetGroup() then
    return "party_changed"
  end
  local group = host:GetGroup()
  refusal = group and checks.open_party(group) or checks.free_of_humans(host) or checks.free_of_humans(guest)
    or check_room(group and group:GetMembers() or { host }, guest)
    or checks.at_ease(host, guest) or checks.near(host, guest)
  if refusal then
    return refusal
  elseif group then
    group:AddMember(guest)
  else
    host:GroupCreate(guest)
  end
  return guest:GetGroup() and group_id_of(guest) == group_id_of(host) and "done" or "no_effect"
end

verbs.leave = { supported = true, patient = true }

function verbs.leave.step(command)
  local bot, refusal = checks.find_actor(command)
  if not bot then
    return refusal
  elseif command.target == 0 or group_id_of(bot) ~= command.target then
    return "party_changed"
  end
  refusal = checks.open_party(bot:GetGroup()) or checks.at_ease(bot)
  if refusal then
    return refusal
  end
  -- This may free the group, so no handle to it is kept.
  bot:RemoveFromGroup()
  return bot:GetGroup() and "no_effect" or "done"
end

verbs.recruit = { supported = true, patient = true }

function verbs.recruit.step(command)
  local refusal, master, candidate = checks.find_pair(command)
  if refusal then
    return refusal
  end
  local guild = master:GetGuild()
  if not guild or guild:GetId() ~= command.target or master:GetGuildRank() ~= GUILD_MASTER_RANK then
    return "guild_changed"
  elseif candidate:IsInGuild() then
    return "already_in_guild"
  end
  refusal = checks.at_ease(master, candidate) or checks.near(master, candidate)
  if refusal then
    return refusal
  end
  -- With no rank given, the guild picks its lowest.
  guild:AddMember(candidate)
  local joined = candidate:GetGuild()
  return joined and joined:GetId() == command.target and "done" or "no_effect"
end
