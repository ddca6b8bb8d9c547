
-- Sighting: what is reported of a bot, and where players stand to each other. -------------------------------------

local sighting = {}

local NEAR_YARDS = 35
local UNIT_STATE_IN_FLIGHT = 0x100

---@param group Group
---@return integer id as in the `groups` table
function sighting.group_id(group)
  return GetGUIDLow(group:GetGUID())
end

---@param one Player
---@param other Player
---@return boolean
function sighting.share_a_world(one, other)
  if one:GetMapId() ~= other:GetMapId() or one:GetInstanceId() ~= other:GetInstanceId() then
    return false
  end
  -- Lua 5.2 and LuaJIT have no bit library in common.
  local mask, other_mask = one:GetPhaseMask(), other:GetPhaseMask()
  while mask > 0 and other_mask > 0 do
    if mask % 2 == 1 and other_mask % 2 == 1 then
      return true
    end
    mask, other_mask = math.floor(mask / 2), math.floor(other_mask / 2)
  end
  return false
end

---@param one Player
---@param other Player
---@return boolean
function sighting.are_near(one, other)
  return sighting.share_a_world(one, other) and one:GetExactDistance(other) <= NEAR_YARDS
end

---@param bot Player
---@return boolean
function sighting.has_human_master(bot)
  local ai = build.has_masters and bot:GetBotAI()
  local master = ai and ai:GetMaster()
  return master and not identity.is_bot(master) or false
end

---@param player Player
---@return integer x
---@return integer y
function sighting.position(player)
  return math.floor(player:GetX() + 0.5), math.floor(player:GetY() + 0.5)
end

---@param bot Player
---@param guid integer
---@return integer[] guids the other online members of the bot's group
---@return boolean with_human
local function mates_of(bot, guid)
  local group, mates, strangers, with_human = bot:GetGroup(), {}, {}, false
  for _, member in ipairs(group and group:GetMembers() or {}) do
    local mate = member:GetGUIDLow()
    if mate ~= guid then
      mates[#mates + 1] = mate
      if not (presence.online[mate] and presence.online[mate].bot) then
        strangers[#strangers + 1] = member
      end
    end
  end
  identity.prepare(strangers)
  for _, stranger in ipairs(strangers) do
    with_human = with_human or not identity.is_bot(stranger)
  end
  return mates, with_human
end

---@class Sighting: Person
---@field level integer
---@field map integer
---@field zone integer
---@field x integer
---@field y integer
---@field alive boolean
---@field combat boolean
---@field busy boolean
---@field mates integer[]

---@param bot Player
---@return Sighting
function sighting.of(bot)
  local seen = identity.person(bot) --[[@as Sighting]]
  local mates, with_human = mates_of(bot, seen.guid)
  seen.level, seen.map, seen.zone = bot:GetLevel(), bot:GetMapId(), bot:GetZoneId()
  seen.x, seen.y = sighting.position(bot)
  seen.alive, seen.combat, seen.mates = bot:IsAlive(), bot:IsInCombat(), mates
  -- Battlegrounds are instances too.
  seen.busy = with_human or bot:GetInstanceId() ~= 0 or bot:HasUnitState(UNIT_STATE_IN_FLIGHT)
    or sighting.has_human_master(bot)
  return seen
end
