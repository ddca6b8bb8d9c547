
-- Bot commands: telling an order to Playerbots from the start of a conversation. ----------------------------------
--
-- Playerbots obeys any whisper whose first words, in this exact case, name one of its chat triggers. That would
-- include "who are you?", so the triggers are sorted here by how likely they are to begin a sentence.

local bot_commands = {}

local COMMAND_SEPARATOR = "\\\\"

---@type table<string, "jargon"|"order"|"opener">
local TRIGGERS = {}
for class, names in pairs({
  -- Nobody talks like this, so whatever follows is a parameter.
  jargon = [[add all loot, autogear, castnc, cdebug, co, cs, debug, disperse, equip upgrade, gb, gbank, ginvite,
    glyph equip, glyphs, guild demote, guild leave, guild promote, guild remove, inv, lfg, ll, loot all, los, max dps,
    move from group, nc, nt, open items, outfit, pet attack, pvp stats, qi, ra, remove glyph, reset botAI,
    rpg do quest, rpg status, rti, rtsc, save mana, sendmail, ss, tank attack, ue, unlock items, unlock traded item,
    wts]],
  -- An order when it is short and no question: "follow me", but not "follow the road until you see a tower".
  order = [[accept, attack, attackers, aura, bank, buff, calc, cast, cheat, craft, destroy, dps, drink, drop, emote,
    enter vehicle, equip, flag, flee, follow, formation, give leader, grind, inventory, invite, items, leave,
    leave vehicle, log, logout, mail, maintenance, pet, position, pull, quests, range, release, rep, repair,
    reputation, reset, revive, roll, runaway, spell, spells, stance, stats, stay, summon, talents, tame, target, taxi,
    teleport, trainer, use, warning, wipe]],
  -- An order only alone, or before a link, a number or a sign.
  opener = "b, c, chat, d, de, do, e, go, help, home, q, r, ready, s, share, t, talk, u, who",
}) do
  for name in names:gmatch("%a[%a ]*") do
    TRIGGERS[name] = class
  end
end

---@param message string
---@return string? class of the longest trigger that the message starts with
---@return string? parameter
local function leading_trigger(message)
  local class, parameter
  for stop in (message .. " "):sub(1, 24):gmatch("() ") do
    if TRIGGERS[message:sub(1, stop - 1)] then
      class, parameter = TRIGGERS[message:sub(1, stop - 1)], message:sub(stop + 1)
    end
  end
  return class, parameter
end

---@param message string
---@return boolean whether it picks bots by role, picks a channel for the answer, or comes from a bot addon
local function has_command_marker(message)
  return (message:find("^@%S") or message:find("^#[wprag] ") or message:find("^BOT\t")) ~= nil
end

---Whether a human meant this whisper for Playerbots.
---@param message string
---@return boolean
function bot_commands.is_meant(message)
  if settings.command_prefix ~= "" then
    return message:sub(1, #settings.command_prefix) == settings.command_prefix
  end
  local separator = message:find(COMMAND_SEPARATOR, 1, true)
  local first = message:sub(1, separator and separator - 1 or -1):match("^ *(.-) *$")
  -- A bare link asks the bot to trade that item.
  if has_command_marker(first) or first:find("^|c%x+|H[^|]*|h[^|]*|h|r$") then
    return true
  end
  local class, parameter = leading_trigger(first)
  if not class then
    return false
  elseif class == "jargon" or parameter == "" or parameter:find("^[-+~?*!%d|]") then
    return true
  end
  return class == "order" and not parameter:find("?", 1, true) and select(2, parameter:gsub("%S+", "")) <= 3
end

---Whether Playerbots might act on this whisper, however it was meant.
---@param message string
---@return boolean
function bot_commands.might_obey(message)
  return bot_commands.is_meant(message) or leading_trigger(message:match("^ *(.*)")) ~= nil
    or message:find(COMMAND_SEPARATOR, 1, true) ~= nil
end
