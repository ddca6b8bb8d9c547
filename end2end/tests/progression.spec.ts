import { readFile } from "node:fs/promises";

import type { Page } from "@playwright/test";

import { button, expect, heading, open, panel, PASSWORD, signIn, submit } from "../fixtures";
import { frame, slot } from "../fixtures/fight";
import { choose, give, launch, running, test } from "../fixtures/play";
import { expectNoSeriousViolation } from "../fixtures/violations";

/** What the open fight says of the player: their health, and what each ability does. */
async function strength(page: Page): Promise<{ health: number; abilities: string }> {
  await running(page, "1 player");
  const health = parseInt((await frame(page, "Wren").getAttribute("title")) ?? "");
  await page.keyboard.press("Escape");
  await button(page, "Abilities").click();
  const abilities = await page.locator(".sheet .sheet-body").innerText();
  await button(page, "Back").click();
  await button(page, "Leave").click();
  await give(page, { type: "reset_run" });
  return { health, abilities };
}

test.describe("with fights sped up", () => {
  test.use({ founding: { "fight-pace": 12 } });

  test("a character levels, loots, learns and equips, and the next fight has it all", async ({
    player,
  }) => {
    const wren = await player({ name: "Wren", class: "wayhunter" });
    await choose(wren, "Fight", "Precentor Ysolt");
    await choose(wren, "Room", "Beginner");
    await launch(wren);
    await expect(panel(wren, "Your rewards")).toContainText(/165 experience, level 2, /, {
      timeout: 100_000,
    });
    await open(wren, "/play");
    await expect(panel(wren, "Characters")).toContainText(/Level 2.*1 talent point/);
    await launch(wren);
    const bare = await strength(wren);

    await open(wren, "/play");
    await panel(wren, "Characters").getByRole("link", { name: "Wren" }).click();
    const [talents, bag, stats] = [
      panel(wren, "Talents"),
      panel(wren, "Bag"),
      panel(wren, "Stats"),
    ];
    await expect(wren.getByText("65 of 150 experience")).toBeVisible();
    await button(talents, "Learn: Strong Back").dblclick();
    await expect(talents).toContainText("0 points to spend");
    await button(talents, "Reset: talents").click();
    await button(talents, "Learn: Strong Back").click();
    await expect(talents.locator(".learned")).toContainText("1 of 5");
    const [item, before] = [await bag.locator("b").innerText(), await stats.innerText()];
    await button(bag, `Equip: ${item}`).click();
    await expect(panel(wren, "Equipment")).toContainText(item);
    await expect(stats).not.toHaveText(before, { useInnerText: true });
    await expectNoSeriousViolation(wren, "a character");
    const promised = await stats.innerText();

    await open(wren, "/play");
    await launch(wren);
    const dressed = await strength(wren);
    expect(promised).toMatch(new RegExp(`health\\s+${dressed.health}\\b`));
    expect(dressed.abilities).not.toBe(bare.abilities);
  });
});

test("a character at the cap borrows from a second class, and dresses a companion", async ({
  player,
  realm,
}) => {
  const wren = await player({ name: "Wren", class: "wayhunter" });
  const blade = (id: number, power: number) => ({
    id,
    name: `Blade ${id}`,
    slot: "weapon",
    rarity: "fabled",
    level: 30,
    stats: { power, health: 100 },
  });
  const sheet = { level: 30, items: [blade(1, 9), blade(2, 5)], last_item: 2 };
  await realm.sql(`INSERT INTO sheets VALUES (1, CAST(char(1) || '${JSON.stringify(sheet)}' AS BLOB));
    UPDATE characters SET level = 30;
    INSERT INTO acquaintances VALUES (1, 1, 5, 'Sexton Marl', 'raised')`);
  await open(wren, "/characters/1");

  await expect(panel(wren, "Stats")).toContainText("1,360");
  await button(wren, "Equip: Blade 1").click();
  await expect(panel(wren, "Bag")).toContainText(/Against Blade 1\s*−4 /);
  await wren.getByRole("group", { name: "Who wears it" }).getByRole("button").last().click();
  await button(wren, "Give: Blade 2").click();
  await expect(panel(wren, "Equipment")).toContainText("Blade 2");
  await choose(wren, "Second class", "Lanternkeeper");
  await button(wren, "Take: Steady Flame").click();
  await button(wren, "Take: Call the Bolt").click();
  await expect(wren.locator(".picks .chosen")).toHaveCount(2);

  await open(wren, "/play");
  await choose(wren, "Dungeon", "The Storm");
  await expect(panel(wren, "Next run")).toContainText("End-game mode");
  await launch(wren);
  await running(wren, "1 player");
  await expect(frame(wren, "Wren")).toHaveAttribute("title", "1460 health when whole");
  await expect(slot(wren, "Call the Bolt")).toBeVisible();
  await frame(wren, "Wren").click();
  await slot(wren, "Steady Flame").click();
  await expect(wren.locator(".own-bars > .cast-bar")).toHaveText("Steady Flame");
});

test("key bindings follow the account, and a player exports their data and deletes it", async ({
  player,
  newPage,
  realm,
  expectFailures,
}) => {
  expectFailures(401, 422);
  const wren = await player({ name: "Wren", class: "wayhunter" });
  await launch(wren);
  await running(wren, "1 player");
  await wren.keyboard.press("Escape");
  await button(wren, "Controls").click();
  await button(wren, "Clear Walking Shot").click();
  await button(wren, "Add to Walking Shot").click();
  const saved = wren.waitForResponse((it) => /K\b/.test(it.request().postData() ?? ""));
  await wren.keyboard.press("k");
  await saved;
  await give(wren, { type: "reset_run" });

  const elsewhere = await newPage({ baseURL: realm.play });
  await open(elsewhere, "/sign-in");
  await signIn(elsewhere, "wren-account");
  await expect(heading(elsewhere)).not.toHaveText("Sign in");
  await open(elsewhere, "/practice?class=wayhunter&start=true");
  await expect(slot(elsewhere, "Walking Shot").locator("kbd")).toHaveText("K");

  await open(elsewhere, "/account");
  const download = elsewhere.waitForEvent("download");
  await elsewhere.getByRole("link", { name: "Export it" }).click();
  const exported: unknown = JSON.parse(await readFile(await (await download).path(), "utf8"));
  expect(exported).toMatchObject({ characters: [{ name: "Wren" }], runs: [{ id: 1 }] });

  await button(elsewhere, "Delete my account").click();
  await elsewhere.getByRole("dialog").getByLabel("Your password").fill("not the password");
  await button(elsewhere, "Delete it").click();
  await expect(elsewhere.getByRole("dialog")).toContainText("not your current password");
  await submit(elsewhere, "Delete it", { "Your password": PASSWORD });
  await signIn(elsewhere, "wren-account");
  await expect(elsewhere.getByRole("alert")).toBeVisible();
});
