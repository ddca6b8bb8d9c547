
-- Presence: who is online. Handles expire with each callback, so only guids are kept. -----------------------------

---@class Presence
---@field bot boolean? nil until the player has been looked at
---@field dead boolean? nil until the bot has been looked at
---@field zone integer?
---@field news table<string, boolean> the kinds of event still to be reported
---@field waiting boolean? whether the guid is in the queue of news
---@field whispers_drain_at number? see the whisper allowance

local presence = {
  ---@type table<integer, Presence>
  online = {},
}

---@param guid integer
---@return Presence
function presence.note(guid)
  presence.online[guid] = presence.online[guid] or { news = {} }
  return presence.online[guid]
end

---Nil also for someone who is online but between two maps.
---@param guid integer
---@return Player?
function presence.find(guid)
  if guid >= 1 and guid < 2 ^ 32 then
    return GetPlayerByGUID(GetPlayerGUID(guid))
  end
end

---A reload replays no logins.
function presence.note_everyone()
  for _, player in ipairs(GetPlayersInWorld()) do
    presence.note(player:GetGUIDLow())
  end
end
