-- With the wrong tables the script stays idle. The stand-in fails a case on any SQL error.
local expect = require("support.expect")
local scene = require("support.scene")

local NO_ACCOUNTS = "DROP TABLE {prefix}_auth.account"
local FAULTS = {
  { "emberwake_events.", "DROP TABLE emberwake_events" },
  { "emberwake_commands.", "DROP TABLE emberwake_commands" },
  { "emberwake_receipts.", "DROP TABLE emberwake_receipts" },
  { "emberwake_retired.", "DROP TABLE emberwake_retired" },
  { "emberwake_commands.text", "ALTER TABLE emberwake_commands CHANGE text words BLOB" },
  { "emberwake_receipts.command (as a unique key)", "ALTER TABLE emberwake_receipts DROP PRIMARY KEY" },
  { "emberwake_events.serial (as a unique key)", "ALTER TABLE emberwake_events DROP KEY serial" },
  { "characters.deletedate", "ALTER TABLE characters DROP COLUMN deleteDate" },
}

local function fire_every_hook(game)
  game.group("Ila", "Bren")
  game.level("Ila", 11)
  game.move("Ila", { zone = 40 })
  game.whisper("Hugo", "Ila", "Good morning")
  game.quest("Ila", 176)
  game.slay("Ila", scene.HOGGER)
  game.kill_bot("Ila", scene.HOGGER)
  game.kill_bot("Bren", { player = "Hugo" })
  game.release_spirit("Ila")
  game.revive("Ila")
  game.logout("Cael")
end

return function(case)
  for _, fault in ipairs(FAULTS) do
    case("idle without " .. fault[1], function()
      local game = scene.start({ alter = fault[2] })
      game.forbid_statements("FROM emberwake_", "INTO emberwake_", "UPDATE emberwake_", "FROM characters")
      fire_every_hook(game)
      game.run(31)
      expect.same({ #game.log(), game.log()[1].level }, { 1, "error" })
      expect.contains(game.log()[1].text, fault[1])
      game.reload()
    end)
  end

  case("every column of emberwake.sql is checked", function()
    local game = scene.empty({ alter = "" })
    local columns = game.sql([[
      SELECT TABLE_NAME AS t, COLUMN_NAME AS c FROM information_schema.COLUMNS
      WHERE TABLE_SCHEMA = DATABASE() AND TABLE_NAME LIKE 'emberwake%']])
    expect.between(#columns, 20, 40)
    for _, column in ipairs(columns) do
      game.reload({ crash = true })
      game.sql(("ALTER TABLE %s RENAME COLUMN `%s` TO gone"):format(column.t, column.c))
      game.reload({ crash = true })
      expect.contains(game.log()[#game.log()].text, column.t .. "." .. column.c)
      game.sql(("ALTER TABLE %s RENAME COLUMN gone TO `%s`"):format(column.t, column.c))
    end
  end)

  case("it starts by itself once the tables are there, and knows who came meanwhile", function()
    local game = scene.start({ alter = "RENAME TABLE emberwake_retired TO aside" })
    expect.same(game.count("emberwake_events"), 0)
    game.sql("RENAME TABLE aside TO emberwake_retired")
    game.run(31)
    expect.same(game.told("roster", "online"), { { 1, 2, 3 } })
  end)

  case("without the accounts, only a build with IsRandomBot runs", function()
    local game = scene.empty({ alter = NO_ACCOUNTS, generation = "isbot" })
    game.run(1)
    expect.contains(game.log()[1].text, "the auth database lacks account.id")
    expect.same(game.count("emberwake_events"), 0)

    game = scene.empty({ alter = "" })
    game.bot({ name = "Ila" })
    game.human({ name = "Hugo" })
    game.sql("DROP TABLE account", "auth")
    game.reload()
    expect.same(game.order({ "whisper", "Ila", "Hugo", text = "Hello" }), "done")
  end)

  case("without quest_template, quests have no title", function()
    local game = scene.start({ alter = "DROP TABLE {prefix}_world.quest_template" })
    game.group("Ila", "Bren")
    game.quest("Ila", 176)
    game.run(0.5)
    expect.same(game.told("quest", "title"), { "none" })
  end)

  case("applying emberwake.sql again keeps the rows", function()
    local insert = "INSERT INTO emberwake_retired VALUES (9, 'Ola', 9);"
    expect.same(scene.empty({ alter = insert .. scene.options.sql }).count("emberwake_retired"), 1)
  end)
end
