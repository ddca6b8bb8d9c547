
-- The verb activity: a choice among Playerbots' non-combat strategies. --------------------------------------------

local activity = {}

local BOT_STATE_NON_COMBAT = 1
local STAND_STILL_SECONDS = 15 * 60
local RELEASES_PER_ROUND = 10

-- These decide where a bot goes. An activity turns off all but its own, or they would pull against each other.
local MOVING_STRATEGIES = { "new rpg", "grind", "rpg", "travel", "move random", "follow", "stay", "sit" }

local STRATEGIES_BY_ACTIVITY = {
  quest = { ["new rpg"] = true, grind = true },
  explore = { ["move random"] = true },
  trade = { rpg = true },
  rest = { stay = true, sit = true },
  socialize = { stay = true, emote = true },
  follow = { follow = true },
}

---@type table<integer, number>
local standing_until_by_guid = {}

---@param ai PlayerbotAI
---@param wanted table<string, boolean>
---@return boolean held whether the read-back shows every change
local function set_strategies(ai, wanted)
  local changes = {}
  for _, name in ipairs(MOVING_STRATEGIES) do
    changes[#changes + 1] = not wanted[name] and "-" .. name or nil
  end
  for name in pairs(wanted) do
    changes[#changes + 1] = "+" .. name
  end
  ai:ChangeStrategy(table.concat(changes, ","), BOT_STATE_NON_COMBAT)
  for _, change in ipairs(changes) do
    local name = change:sub(2)
    if ai:HasStrategy(name, BOT_STATE_NON_COMBAT) ~= (wanted[name] == true) then
      return false
    end
  end
  return true
end

---Playerbots drops the master of a bot with no group. Distance is no obstacle: following is what closes it.
---@param command Command
---@return string? refusal
---@return Player? leader
local function find_leader(command)
  local refusal, bot, leader = checks.find_pair(command)
  if refusal then
    return refusal
  elseif group_id_of(bot) == 0 or group_id_of(bot) ~= group_id_of(leader) then
    return "party_changed"
  end
  return not sighting.share_a_world(bot, leader) and "too_far" or nil, leader
end

verbs.activity = { supported = build.has_strategies }

function verbs.activity.step(command)
  local wanted = STRATEGIES_BY_ACTIVITY[command.text]
  if not wanted then
    return "unsupported"
  end
  local bot, refusal = checks.find_actor(command)
  local leader
  refusal = refusal or checks.free_of_humans(bot)
  if not refusal and wanted.follow then
    refusal, leader = find_leader(command)
  end
  local ai = not refusal and bot:GetBotAI()
  if not ai then
    return refusal or "no_effect"
  end
  ai:SetMaster(leader)
  standing_until_by_guid[command.guid] = wanted.stay and clock.now() + STAND_STILL_SECONDS
  return set_strategies(ai, wanted) and (not leader or ai:GetMaster()) and "done" or "no_effect"
end

---@param guid integer
local function release(guid)
  standing_until_by_guid[guid] = nil
  local bot = presence.find(guid)
  local ai = bot and identity.is_bot(bot) and not checks.free_of_humans(bot) and bot:GetBotAI()
  if ai then
    ai:ResetStrategies()
  end
end

---Lets bots go that were told to stand still, so that none stands for ever when Emberwake stops.
function activity.release_overdue()
  local released = 0
  for guid, standing_until in pairs(standing_until_by_guid) do
    if standing_until <= clock.now() and released < RELEASES_PER_ROUND then
      released = released + 1
      release(guid)
    end
  end
end

---The next load of the script will not know who is standing.
function activity.release_all()
  for guid in pairs(standing_until_by_guid) do
    release(guid)
  end
end
