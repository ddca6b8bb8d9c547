
-- Rotation: Playerbots keeps a bot in the world while its "add" is set, and picks none whose "logout" is. ----------

local rotation = {}

---The login comes later.
---@param guid integer
function rotation.log_in(guid)
  local manager = GetRandomPlayerbotMgr()
  manager:SetValue(guid, "logout", 0)
  manager:SetValue(guid, "add", 1)
  manager:AddPlayerBot(GetPlayerGUID(guid), 0)
end

---This frees the player, so no handle to it may be used again.
---@param guid integer
function rotation.log_out(guid)
  local manager = GetRandomPlayerbotMgr()
  manager:SetValue(guid, "add", 0)
  manager:SetValue(guid, "logout", 1)
  manager:LogoutPlayerBot(GetPlayerGUID(guid))
end
