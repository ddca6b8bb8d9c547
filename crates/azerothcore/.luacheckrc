-- Only what Lua 5.2 and LuaJIT have in common.
std = "min"
max_line_length = 120

files["emberwake.lua"] = {
  not_globals = { "os", "io", "load", "loadfile", "dofile", "require", "debug" },
  read_globals = {
    "AuthDBQuery", "CharDBExecute", "CharDBQuery", "WorldDBQuery",
    "CreateLuaEvent", "RegisterPlayerEvent", "RegisterServerEvent",
    "GetGUIDLow", "GetPlayerByGUID", "GetPlayerGUID", "GetPlayersInWorld", "GetRandomPlayerbotMgr",
    "Player", "PlayerbotAI", "RandomPlayerbotMgr", "PrintError", "PrintInfo", "jit",
  },
}

files["standin"] = { read_globals = { "jit" } }
