
-- Build: what this server's mod-ale can do with Playerbots. -------------------------------------------------------

---@param class table? mod-ale's table of a class's methods
---@param names string
---@return boolean
local function has_methods(class, names)
  for name in names:gmatch("%S+") do
    if not (class and class[name]) then
      return false
    end
  end
  return true
end

local build = {
  detection = Player.IsRandomBot and "IsRandomBot"
    or Player.IsBot and "IsBot"
    or Player.IsPlayerbot and "IsPlayerbot"
    or "accounts",
  has_masters = Player.GetBotAI ~= nil and has_methods(PlayerbotAI, "GetMaster"),
  has_strategies = Player.GetBotAI ~= nil
    and has_methods(PlayerbotAI, "GetMaster SetMaster ChangeStrategy HasStrategy ResetStrategies"),
  -- Not called here: scripts can load before Playerbots has read its settings.
  has_manager = GetRandomPlayerbotMgr ~= nil
    and has_methods(RandomPlayerbotMgr, "SetValue AddPlayerBot LogoutPlayerBot"),
}
