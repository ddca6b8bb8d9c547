
-- Main: the hooks and the one timer. ------------------------------------------------------------------------------

local PROTOCOL = 1
local SERVER_EVENT_LUA_STATE_CLOSE = 16
local PLAYER_EVENT = {
  login = 3, logout = 4, killed_player = 6, killed_creature = 7, killed_by_creature = 8, level = 13, whisper = 19,
  zone = 27, released_spirit = 35, resurrected = 36, finished_quest = 54,
}

local function say_hello()
  outbox.replace("hello", "hello", {
    protocol = PROTOCOL,
    lua = jit and jit.version or _VERSION,
    detection = build.detection,
    verbs = commands.supported_verbs(),
    keeps_out = build.has_manager,
    dropped = outbox.dropped,
  })
end

local check_schema = clock.every(30, schema.check)
local keep_saying_hello = clock.every(10, say_hello)

local TASKS = {
  keep_saying_hello,
  watch.report_news,
  watch.sweep,
  outbox.flush,
  clock.every(0.5, outbox.confirm),
  retired.enforce,
  commands.advance,
  clock.every(0.5, commands.claim_new),
  clock.every(2, commands.interrupt_abandoned),
  clock.every(2, receipts.expire_backlog),
  clock.every(5, activity.release_overdue),
  clock.every(10, outbox.prune),
  clock.every(60, social.forget_old_kills),
}

local function tick()
  clock.ticks = clock.ticks + 1
  check_schema()
  if not schema.ready then
    return
  end
  for _, task in ipairs(TASKS) do
    -- One broken task must not stop the others.
    local finished, problem = pcall(task)
    if not finished then
      PrintError("[Emberwake] " .. tostring(problem))
    end
  end
end

---Hooks return nothing, because a returned value can block or rewrite what the game was doing.
---@param event integer
---@param handler function
local function when_ready(event, handler)
  RegisterPlayerEvent(event, function(_, ...)
    if schema.ready then
      handler(...)
    end
  end)
end

-- Who is online is followed even while the script is idle.
RegisterPlayerEvent(PLAYER_EVENT.login, function(_, player) watch.note(player, "login") end)
RegisterPlayerEvent(PLAYER_EVENT.zone, function(_, player) watch.note(player, "zone") end)
RegisterPlayerEvent(PLAYER_EVENT.logout, function(_, player) watch.logged_out(player) end)

when_ready(PLAYER_EVENT.level, function(player) watch.note(player, "level") end)
when_ready(PLAYER_EVENT.killed_player, function(killer, victim) watch.killed(victim, { killer = killer }) end)
when_ready(PLAYER_EVENT.killed_by_creature, function(killer, victim) watch.killed(victim, { creature = killer }) end)
when_ready(PLAYER_EVENT.released_spirit, watch.released_spirit)
when_ready(PLAYER_EVENT.resurrected, watch.resurrected)
when_ready(PLAYER_EVENT.killed_creature, social.killed_creature)
when_ready(PLAYER_EVENT.finished_quest, social.finished_quest)
when_ready(PLAYER_EVENT.whisper, function(sender, message, _, _, receiver)
  social.whispered(sender, message, receiver)
end)

RegisterServerEvent(SERVER_EVENT_LUA_STATE_CLOSE, function()
  if schema.ready then
    outbox.write_everything()
    activity.release_all()
  end
end)

presence.note_everyone()
check_schema()
if schema.ready then
  keep_saying_hello()
end
CreateLuaEvent(tick, clock.TICK_MS, 0)
