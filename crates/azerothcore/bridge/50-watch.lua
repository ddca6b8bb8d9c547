
-- Watch: logins, levels, zones, deaths and the sweep. Hooks only leave a note; ticks do the looking. ---------------

local watch = {}

local NEWS_PER_TICK = 20
local SWEPT_PER_TICK = 35
local SWEEP_SECONDS = 5
local NEWS_KINDS = { "login", "level", "zone" }

local news_queue = queue.new()

---A bot that is dead at first sight may have been reported by an earlier load.
---@param known Presence
---@param seen Sighting
local function report_unseen_death(known, seen)
  if known.dead == false and not seen.alive then
    outbox.add_death({ bot = seen, verified = false })
  end
end

---Reports whatever is new about a player, if it is a bot.
---@param player Player
---@return Sighting?
local function look_at(player)
  local known = presence.note(player:GetGUIDLow())
  known.bot = identity.is_bot(player)
  if not known.bot then
    return nil
  end
  local seen = sighting.of(player)
  if known.news.login or known.zone == seen.zone then
    known.news.zone = nil
  end
  for _, kind in ipairs(NEWS_KINDS) do
    if known.news[kind] then
      known.news[kind] = nil
      outbox.add(kind, { bot = seen })
    end
  end
  report_unseen_death(known, seen)
  known.dead, known.zone = not seen.alive, seen.zone
  return seen
end

---@param guids integer[]
---@return Sighting[]
local function look_at_all(guids)
  local players, sightings = {}, {}
  for _, guid in ipairs(guids) do
    players[#players + 1] = presence.online[guid] and presence.find(guid) or nil
  end
  identity.prepare(players)
  for _, player in ipairs(players) do
    sightings[#sightings + 1] = look_at(player)
  end
  return sightings
end

---Looking waits for a tick, also because Playerbots takes a bot over only after the login hook.
---@param player Player
---@param kind "login"|"level"|"zone"
function watch.note(player, kind)
  local guid = player:GetGUIDLow()
  local known = presence.note(guid)
  if not schema.ready then
    return
  end
  known.news[kind] = true
  if not known.waiting then
    known.waiting = true
    queue.push(news_queue, guid)
  end
end

function watch.report_news()
  local guids = queue.take(news_queue, NEWS_PER_TICK)
  for _, guid in ipairs(guids) do
    if presence.online[guid] then
      presence.online[guid].waiting = nil
    end
  end
  look_at_all(guids)
end

---@param player Player
function watch.logged_out(player)
  local guid = player:GetGUIDLow()
  local known = presence.note(guid)
  presence.online[guid] = nil
  -- By now Playerbots may have let go of the bot, so what was seen earlier counts.
  if schema.ready and (known.bot or identity.is_bot(player)) then
    local seen = sighting.of(player)
    report_unseen_death(known, seen)
    outbox.add("logout", { bot = seen })
  end
end

---@param victim Player
---@param cause { creature: Creature?, killer: Player? }
function watch.killed(victim, cause)
  local known = presence.note(victim:GetGUIDLow())
  if known.dead or not identity.is_bot(victim) then
    return
  end
  known.dead = true
  local death = { bot = sighting.of(victim), verified = true }
  death.bot.alive = false
  if cause.creature then
    death.creature = { entry = cause.creature:GetEntry(), name = cause.creature:GetName() }
  elseif cause.killer:GetGUIDLow() ~= death.bot.guid then
    death.killer = identity.person(cause.killer)
  end
  outbox.add_death(death)
end

---Catches a death by drowning or the like before the bot can be revived between two sweeps.
---@param player Player
function watch.released_spirit(player)
  look_at(player)
end

---@param player Player
function watch.resurrected(player)
  presence.note(player:GetGUIDLow()).dead = false
end

---@type { guids: integer[], done: integer, pages: integer, started: number }?
local sweep
local next_sweep_at = 0

local function write_roster()
  local bots = {}
  for guid, known in pairs(presence.online) do
    if known.bot then
      bots[#bots + 1] = guid
    end
  end
  table.sort(bots)
  outbox.replace("roster", "roster", { online = bots, took = math.ceil(clock.now() - sweep.started) })
end

---Looks at the next page of everyone online, and ends each round with a roster.
function watch.sweep()
  if not sweep then
    if clock.now() < next_sweep_at then
      return
    end
    sweep, next_sweep_at = { guids = {}, done = 0, pages = 0, started = clock.now() }, clock.now() + SWEEP_SECONDS
    for guid in pairs(presence.online) do
      sweep.guids[#sweep.guids + 1] = guid
    end
    table.sort(sweep.guids)
  end
  local page = {}
  while sweep.done < #sweep.guids and #page < SWEPT_PER_TICK do
    sweep.done = sweep.done + 1
    page[#page + 1] = sweep.guids[sweep.done]
  end
  local bots = look_at_all(page)
  -- Queued events are older than this page, so they must get lower ids.
  outbox.flush()
  if bots[1] then
    outbox.replace("snapshot:" .. sweep.pages, "snapshot", { bots = bots })
    sweep.pages = sweep.pages + 1
  end
  if sweep.done == #sweep.guids then
    write_roster()
    sweep = nil
  end
end
