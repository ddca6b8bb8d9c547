-- Bots that live by themselves: they walk between their zone's towns and camps, linger, and fight.
local crowd = {}

local YARDS_PER_SECOND = 7
local BOTS_PER_ACCOUNT = 10
local CAMPS_PER_ZONE = 4

-- Zone, map, the rough place of its main town, its levels, and the faction that lives there if only one does.
local ZONES = {
  { 12, 0, -9465, 62, 1, 10, "alliance" }, -- Elwynn Forest
  { 1, 0, -5600, -480, 1, 10, "alliance" }, -- Dun Morogh
  { 141, 1, 9810, 960, 1, 10, "alliance" }, -- Teldrassil
  { 40, 0, -10630, 1035, 10, 20, "alliance" }, -- Westfall
  { 38, 0, -5360, -2950, 10, 20, "alliance" }, -- Loch Modan
  { 10, 0, -10560, -1170, 18, 30, "alliance" }, -- Duskwood
  { 14, 1, 320, -4720, 1, 10, "horde" }, -- Durotar
  { 215, 1, -2340, -370, 1, 10, "horde" }, -- Mulgore
  { 85, 0, 2260, 290, 1, 10, "horde" }, -- Tirisfal Glades
  { 130, 0, 510, 1500, 10, 20, "horde" }, -- Silverpine Forest
  { 17, 1, -450, -2650, 10, 25, "horde" }, -- The Barrens
  { 267, 0, -30, -900, 20, 30, "horde" }, -- Hillsbrad Foothills
  { 33, 0, -11620, -50, 30, 45 }, -- Stranglethorn Vale
  { 440, 1, -7150, -3820, 40, 50 }, -- Tanaris
  { 139, 0, 2290, -5000, 53, 60 }, -- Eastern Plaguelands
  { 3483, 530, -250, 2700, 58, 63 }, -- Hellfire Peninsula
  { 3518, 530, -1560, 7950, 64, 68 }, -- Nagrand
  { 65, 571, 3550, 280, 71, 80 }, -- Dragonblight
}
local RACES = { alliance = { 1, 3, 4, 7, 11 }, horde = { 2, 5, 6, 8, 10 } }
local CLASSES_BY_RACE = {
  { 1, 2, 4, 5, 8, 9 }, { 1, 3, 4, 7, 9 }, { 1, 2, 3, 4, 5 }, { 1, 3, 4, 5, 11 }, { 1, 4, 5, 8, 9 }, { 1, 3, 7, 11 },
  { 1, 4, 8, 9 }, { 1, 3, 4, 5, 7, 8 }, [10] = { 2, 3, 4, 5, 8, 9 }, [11] = { 1, 2, 3, 5, 7, 8 },
}
local DEATH_KNIGHT, DEATH_KNIGHT_LEVEL = 6, 55
local SYLLABLES = {
  { "Al", "Bra", "Cor", "Dun", "El", "Fen", "Gor", "Hal", "Is", "Jor", "Kel", "Lor", "Mor", "Nar", "Or", "Syl", "Thu" },
  { "a", "e", "i", "o", "u", "an", "er", "il", "om", "ur", "ad", "eth", "ig", "ov", "ys" },
  { "dan", "ra", "wyn", "rik", "mar", "na", "gar", "lia", "thas", "dor", "ka", "mir", "sha", "nor", "vek", "ssa" },
}
local PREY = { { entry = 299, name = "Young Wolf" }, { entry = 113, name = "Stonetusk Boar" } }

-- The two interpreters' own generators differ, and a seed must mean the same under both.
local function generator(seed)
  local state = seed % 2147483646 + 1
  return function(low, high)
    state = state * 48271 % 2147483647
    return low + state % (high - low + 1)
  end
end

local function pick(random, list)
  return list[random(1, #list)]
end

local function places_of(random, zone)
  local x, y = zone[3], zone[4]
  local places = { { x = x, y = y }, { x = x + random(-350, 350), y = y + random(-350, 350) } }
  for _ = 1, CAMPS_PER_ZONE do
    places[#places + 1] = { x = x + random(-450, 450), y = y + random(-450, 450), camp = true }
  end
  return places
end

local function fresh_name(random, world, taken)
  local name = pick(random, SYLLABLES[1]) .. pick(random, SYLLABLES[2]) .. pick(random, SYLLABLES[3])
  while taken[name] or world.by_name[name] do
    name = name:sub(1, 9) .. pick(random, SYLLABLES[2])
  end
  taken[name] = true
  return name
end

local function set_out(life)
  local place = pick(life.random, life.places)
  life.goal = { x = place.x + life.random(-20, 20), y = place.y + life.random(-20, 20), camp = place.camp }
  life.linger = life.random(20, 90)
end

-- Creates the bots and logs them all in at once.
function crowd.create(world, count, seed)
  local random, places, taken, descriptions = generator(seed), {}, {}, {}
  for _, zone in ipairs(ZONES) do
    places[zone[1]] = places_of(random, zone)
  end
  for index = 1, count do
    local zone = pick(random, ZONES)
    local race, level = pick(random, RACES[zone[7] or pick(random, { "alliance", "horde" })]), random(zone[5], zone[6])
    local from, to, along = pick(random, places[zone[1]]), pick(random, places[zone[1]]), random(0, 100) / 100
    local is_death_knight = level >= DEATH_KNIGHT_LEVEL and random(1, 10) == 1
    descriptions[index] = {
      name = fresh_name(random, world, taken), race = race, level = level, zone = zone[1], map = zone[2],
      class = is_death_knight and DEATH_KNIGHT or pick(random, CLASSES_BY_RACE[race]),
      x = from.x + (to.x - from.x) * along + random(-20, 20), y = from.y + (to.y - from.y) * along + random(-20, 20),
      account = world.last_account + math.ceil(index / BOTS_PER_ACCOUNT),
    }
  end
  local bots = world:create("bot", descriptions)
  for _, bot in ipairs(bots) do
    bot.life = { random = random, places = places[bot.zone], fight = 0 }
    set_out(bot.life)
  end
  world:login(bots)
  return bots
end

-- Tells whether the bot was already within `slack` yards.
local function walk(bot, goal, slack, speed)
  local dx, dy = goal.x - bot.x, goal.y - bot.y
  local distance = math.sqrt(dx * dx + dy * dy)
  if distance <= slack + 0.01 then
    return true
  end
  local share = math.min(speed, distance - slack) / distance
  bot.x, bot.y = bot.x + dx * share, bot.y + dy * share
  return false
end

local function live(world, bot, life)
  if life.fight > 0 then
    life.fight = life.fight - 1
    bot.combat = life.fight > 0
    if not bot.combat then
      world:slay(bot, pick(life.random, PREY))
    end
  elseif bot.master and bot.strategies.follow or bot.strategies.stay then
    return
  elseif walk(bot, life.goal, 0, YARDS_PER_SECOND) then
    life.linger = life.linger - 1
    if life.linger <= 0 then
      set_out(life)
    elseif life.goal.camp and life.random(1, 20) == 1 then
      bot.combat, life.fight = true, life.random(5, 15)
    end
  end
end

-- Moves everyone on by a second. `bots` are those of crowds, in a fixed order.
function crowd.advance(world, bots)
  for _, bot in ipairs(bots) do
    if bot.life and bot.online and bot.alive then
      live(world, bot, bot.life)
    end
  end
  for _, bot in pairs(world.characters) do
    if bot.master and bot.online and bot.strategies.follow and not bot.combat and bot.master.map == bot.map then
      -- A little faster than the leader, or one left behind would never catch up.
      walk(bot, bot.master, 2, YARDS_PER_SECOND * 1.5)
    end
  end
end

return crowd
