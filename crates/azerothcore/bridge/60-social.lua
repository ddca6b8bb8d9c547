
-- Social: whispers from humans, and the quests and kills that a group shares. -------------------------------------

local social = {}

local WHISPER_BURST = 5
local SECONDS_PER_WHISPER = 3
local SECONDS_PER_KILL = 60

---A leaky bucket for each human.
---@param guid integer
---@return boolean
local function spend_whisper_allowance(guid)
  local known = presence.note(guid)
  local drain_at = math.max(known.whispers_drain_at or 0, clock.now()) + SECONDS_PER_WHISPER
  if drain_at - clock.now() > WHISPER_BURST * SECONDS_PER_WHISPER then
    return false
  end
  known.whispers_drain_at = drain_at
  return true
end

---The script's own whispers come back through here too, and stop because their sender is a bot.
---@param sender Player
---@param message string
---@param receiver Player
function social.whispered(sender, message, receiver)
  if not message:find("[^ ]") or not identity.is_human(sender) then
    return
  end
  if identity.is_bot(receiver) and not bot_commands.is_meant(message)
    and spend_whisper_allowance(sender:GetGUIDLow()) then
    outbox.add("whisper", { bot = sighting.of(receiver), from = identity.person(sender), text = message })
  end
end

---@param players Player[]
---@return boolean
local function includes_a_bot(players)
  identity.prepare(players)
  for _, player in ipairs(players) do
    if identity.is_bot(player) then
      return true
    end
  end
  return false
end

---@type table<integer, string|false>
local quest_titles = {}

---@param quest integer
---@return string?
local function quest_title(quest)
  if quest_titles[quest] == nil and schema.has_quests then
    local rows = sql.ask(WorldDBQuery, 1, "SELECT LogTitle FROM quest_template WHERE ID = ?", quest)
    quest_titles[quest] = rows and (rows[1] ~= nil and rows[1][1])
  end
  return quest_titles[quest] or nil
end

---@param player Player
---@param quest Quest
function social.finished_quest(player, quest)
  local group = player:GetGroup()
  if group and includes_a_bot(group:GetMembers()) then
    local id, x, y = quest:GetId(), sighting.position(player)
    outbox.add("quest", {
      who = identity.person(player), map = player:GetMapId(), x = x, y = y, quest = id, title = quest_title(id),
    })
  end
end

---@type table<integer, number>
local quiet_until_by_group = {}

---@param killer Player
---@param creature Creature
function social.killed_creature(killer, creature)
  local group = killer:GetGroup()
  if not group then
    return
  end
  local id, boss = sighting.group_id(group), creature:IsDungeonBoss() or creature:IsWorldBoss()
  if not boss and clock.now() < (quiet_until_by_group[id] or 0) then
    return
  end
  local present, killer_guid = { killer }, killer:GetGUIDLow()
  for _, member in ipairs(group:GetMembers()) do
    if member:GetGUIDLow() ~= killer_guid and sighting.are_near(killer, member) then
      present[#present + 1] = member
    end
  end
  if #present >= 2 and includes_a_bot(present) then
    local who = {}
    for index, player in ipairs(present) do
      who[index] = identity.person(player)
    end
    quiet_until_by_group[id] = clock.now() + SECONDS_PER_KILL
    outbox.add("kill", { who = who, creature = { entry = creature:GetEntry(), name = creature:GetName(), boss = boss }})
  end
end

function social.forget_old_kills()
  for id, quiet_until in pairs(quiet_until_by_group) do
    if quiet_until <= clock.now() then
      quiet_until_by_group[id] = nil
    end
  end
end
