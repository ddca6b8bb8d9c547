
-- Identity: who is a bot, and who is a human. ---------------------------------------------------------------------

local identity = {}

---@type table<integer, boolean>
local is_bot_by_account = {}

---Looks up, in one query, those of the accounts that have not been seen before.
---@param accounts integer[]
local function learn_accounts(accounts)
  local unknown = {}
  for _, account in ipairs(accounts) do
    if is_bot_by_account[account] == nil then
      unknown[#unknown + 1] = account
    end
  end
  if not unknown[1] or not schema.has_accounts then
    return
  end
  local rows = sql.ask(AuthDBQuery, 2, "SELECT id, username FROM account WHERE id IN (?)", unknown)
  if not rows then
    return
  end
  for _, account in ipairs(unknown) do
    is_bot_by_account[account] = false
  end
  local prefix = settings.bot_account_prefix:lower()
  for _, row in ipairs(rows) do
    local name = row[2]:lower()
    is_bot_by_account[tonumber(row[1])] = name:sub(1, #prefix) == prefix and name:find("^%d+$", #prefix + 1) ~= nil
  end
end

---Makes one query stand for the many that asking about each player would take.
---@param players Player[]
function identity.prepare(players)
  local accounts = {}
  for index, player in ipairs(players) do
    accounts[index] = player:GetAccountId()
  end
  learn_accounts(accounts)
end

---@param account integer
---@return boolean
function identity.is_bot_account(account)
  if is_bot_by_account[account] == nil then
    learn_accounts({ account })
  end
  return is_bot_by_account[account] == true
end

---Whether Playerbots plays this character, be it a human's alt. Nil if the build cannot tell.
---@param player Player
---@return boolean?
local function is_automated(player)
  if Player.IsBot then
    return player:IsBot()
  elseif Player.IsPlayerbot then
    return player:IsPlayerbot()
  end
end

---IsRandomBot alone is not enough: it is false for a bot outside Playerbots' current rotation.
---@param player Player
---@return boolean
function identity.is_bot(player)
  if Player.IsRandomBot and player:IsRandomBot() then
    return true
  end
  return is_automated(player) ~= false and identity.is_bot_account(player:GetAccountId())
end

---Whether somebody is at the keyboard. A human's alt that Playerbots plays is neither this nor a bot.
---@param player Player
---@return boolean
function identity.is_human(player)
  local automated = is_automated(player)
  if automated or identity.is_bot(player) then
    return false
  end
  -- An account that could not be looked up may be a bot's.
  return automated == false or is_bot_by_account[player:GetAccountId()] == false
end

---@class Person
---@field guid integer
---@field name string
---@field account integer

---@param player Player
---@return Person
function identity.person(player)
  return { guid = player:GetGUIDLow(), name = player:GetName(), account = player:GetAccountId() }
end

---@param player Player
---@param name string
---@param account integer? not compared if nil
---@return boolean
function identity.matches(player, name, account)
  return player:GetName() == name and (account == nil or player:GetAccountId() == account)
end
