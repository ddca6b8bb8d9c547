import type { Page } from "@playwright/test";

import { button, expect, fill, open, panel, section, submit } from "../fixtures";
import { test } from "../fixtures/game";
import { expectNoSeriousViolation } from "../fixtures/violations";

const VILLAGE = `
  local function at(who) who.map, who.zone, who.x, who.y, who.level = 0, 12, -9460, 60, 10 return who end
  game.bot(at{name="Ila", race=4, class=11}); game.bot(at{name="Bren", race=1, class=1})
  game.bot{name="Durg", race=2, class=7, level=20, map=1, zone=14, x=310, y=-4740}
  game.human(at{name="Hiddenone"})`;

async function turnOn(page: Page, name: string): Promise<void> {
  const control = page.getByRole("switch", { name, exact: true });
  await control.click();
  await expect(control).toBeChecked();
}

test.use({ populace: VILLAGE });

test.describe("with nothing installed in the game", () => {
  test.use({ hasScript: false });

  test("bots fill the pages, and a human's company takes one off the map", async ({
    visitor,
    game,
  }) => {
    await open(visitor, "/residents");
    await expect(visitor.locator(".resident h3")).toHaveText(["Bren", "Durg", "Ila"]);
    await expect(visitor.getByText("up to 15 minutes ago")).toBeVisible();
    await fill(visitor, { Class: "Druid" });
    await expect(visitor.locator(".resident")).toHaveText([/Ila.*Level 10 Druid.*Elwynn Forest/]);

    await section(visitor, "Community").click();
    await game.lua(`game.guild("Dawn Road", "Ila", "Bren"); game.guild("Hidden Hand", "Hiddenone", "Durg")
      game.group("Ila", "Bren")`);
    await expect(panel(visitor, "Parties")).toContainText(/Ila.*Bren/);
    await expect(visitor.getByRole("heading", { name: "Dawn Road" })).toBeVisible();
    await expect(visitor.locator("main")).not.toContainText("Hidden");

    await section(visitor, "World").click();
    await expect(visitor.locator(".pin")).toHaveCount(2);
    await expectNoSeriousViolation(visitor, "a continent");
    await game.lua(`game.ungroup("Bren"); game.group("Hiddenone", "Ila")`);
    await expect(visitor.locator(".pin")).toHaveText([/Bren/]);
  });

  test("Settings says what is missing, and pages are stale until it is back", async ({
    admin,
    visitor,
    game,
    expectFailures,
  }) => {
    expectFailures(502);
    const connection = panel(admin, "Game connection");
    await open(visitor, "/residents");
    await open(admin, "/settings");
    await expect(connection).toContainText(/Watching.*Bots: 3, with 3 online.*bridge export/);
    await expect(section(admin, "Director")).toHaveCount(0);

    await game.lua(
      `game.sql("RENAME TABLE guild_member TO mislaid"); game.level("Ila", 11); game.save()`,
    );
    await button(connection, "Test: the game connection").click();
    await expect(connection).toContainText(/Cut off.*acore_characters\.guild_member/);
    await expect(visitor.locator(".staleness")).toContainText("Delayed");
    await expectNoSeriousViolation(admin, "a game that is cut off");

    await game.lua(`game.sql("RENAME TABLE mislaid TO guild_member")`);
    await expect(visitor.locator(".staleness")).toBeEmpty();
    await expect(visitor.locator(".resident").last()).toContainText("Level 11");
  });

  test("the console sends a command only once it is confirmed", async ({ admin, game }) => {
    await open(admin, "/game");
    await fill(admin, { Command: ".announce The gates open at dusk" });
    await button(admin, "Dry run").click();
    await expect(admin.getByRole("dialog")).toContainText("announce The gates open at dusk");
    expect(game.commands).not.toContain("announce The gates open at dusk");

    await submit(admin, "Run it live");
    await expect(panel(admin, "GM console")).toContainText("Connected players: 3.");
    expect(game.commands.at(-1)).toBe("announce The gates open at dusk");
    await section(admin, "Audit").click();
    await expect(admin.locator("main")).toContainText(/The game ran.*Confirmed.*Made a dry run/);
  });
});

test.describe("among a crowd", () => {
  test.use({ populace: "game.crowd(300, 3)" });

  test("parties are only shown until the owner allows them, and then form", async ({
    admin,
    visitor,
    game,
  }) => {
    const slowly = expect.configure({ timeout: 60_000 });
    const commands = panel(admin, "Commands").getByRole("listitem");
    await open(visitor, "/community");
    await open(admin, "/game");
    await expect(panel(admin, "What bots may be told")).toContainText("IsRandomBot");
    await slowly(commands.filter({ hasText: "party" }).first()).toContainText("Only shown");
    expect(await game.lua(`game.sql("SELECT id FROM emberwake_commands")`)).toEqual([]);

    await turnOn(admin, "Form and join parties");
    await slowly(panel(visitor, "Parties").locator(".person").first()).toBeVisible();
    await turnOn(admin, "Stop everything");
    await expectNoSeriousViolation(admin, "Game");
    await section(admin, "Community").click();
    await expect(panel(admin, "Why not more parties")).toContainText(
      /Nobody is within 35 yards.*They joined/,
    );
  });
});

test("hardcore previews a death, and then keeps the dead logged out", async ({
  admin,
  visitor,
  game,
}) => {
  const slay = (name: string) => game.lua(`game.kill_bot("${name}", {entry=448, name="Hogger"})`);
  await open(visitor, "/memorials");
  await open(admin, "/memorials");
  await slay("Bren");
  await expect(panel(admin, "Whom it affects")).toContainText(
    /3 bots have no ward.*Bren.*Would have died for good/,
  );
  await expectNoSeriousViolation(admin, "hardcore's preview");

  await admin.getByRole("switch", { name: "Permanent death" }).click();
  await submit(admin, "Turn on");
  await slay("Ila");
  await expect(visitor.locator(".stone")).toHaveText([/Ila.*Night Elf Druid.*Hogger/]);
  await expect.poll(() => game.lua(`game.state("Ila").online`), { timeout: 30_000 }).toBe(false);
});

test("a bot's page has only the controls that the owner has allowed", async ({ admin, game }) => {
  const controls = admin.getByRole("group", { name: "Steer this resident" }).getByRole("button");
  await open(admin, "/residents/1");
  await expect(admin.locator(".portrait")).toContainText("Plays browser dungeons as a copy");
  await expect(controls).toHaveText(["Edit"]);

  await section(admin, "Game").click();
  await turnOn(admin, "Log out");
  await admin.goBack();
  await button(admin, "Despawn").click();
  await submit(admin, "Despawn");
  await expect(admin.locator(".portrait")).toContainText("Away");
  expect(await game.lua(`game.state("Ila").online`)).toBe(false);
});
