import type { Locator, Page } from "@playwright/test";

import { button, expect, field, open, panel, submit } from "../fixtures";
import { centreOf } from "../fixtures/fight";
import { choose, give, launch, running, test } from "../fixtures/play";
import { expectNoSeriousViolation } from "../fixtures/violations";

interface Boss {
  id: string;
  status: string;
  stage: { spawn: [number, number]; facing: number; links: string[] };
}

interface Published {
  revision: number;
  config: { bosses: [Boss, ...Boss[]] };
}

async function published(gm: Page): Promise<Published> {
  return (await (await gm.request.get("/api/v1/storm")).json()) as Published;
}

async function publish(gm: Page, change: (boss: Boss) => void) {
  const { revision, config } = await published(gm);
  config.bosses.forEach(change);
  await give(gm, { type: "publish_storm", expected_revision: revision, config });
}

function storm(page: Page): Locator {
  return page.locator(".storm-standing");
}

test.describe("with fights sped up", () => {
  test.use({ founding: { "fight-pace": 16 } });

  test("a party passes a milestone, resumes from its checkpoint, and is ranked with a replay", async ({
    admin,
    player,
    visitor,
  }) => {
    test.slow();
    // Two quick bosses, with the portal where someone who stands still is.
    await publish(admin, (boss) => {
      boss.status = /marl|ysolt/.test(boss.id) ? "ready" : "not_ready";
      Object.assign(boss.stage, { portal: boss.stage.spawn, links: [], kills_required: 0 });
    });
    const wren = await player({ name: "Wren", class: "wayhunter" });
    await wren.getByRole("switch", { name: "Put my climbs on the leaderboard" }).click();
    await choose(wren, "Dungeon", "The Storm");
    await choose(wren, "Room", "Beginner");
    await launch(wren);
    for (const level of [1, 2, 3, 4, 5, 6]) {
      await expect(storm(wren)).toContainText(`Storm level ${level}`, { timeout: 60_000 });
      if (level === 5) await expect(storm(wren)).toContainText("Storm-crowned");
    }
    await give(wren, { type: "reset_run" });

    await open(wren, "/characters/1");
    await expect(panel(wren, "Latest rewards")).toContainText("a checkpoint at level 5");
    await button(panel(wren, "The Storm"), "Open").click();
    await expect(panel(wren, "Bag")).toContainText("6 of 80 items");
    await open(wren, "/play");
    await choose(wren, "Start at level", "6");
    await launch(wren);
    await expect(storm(wren)).toContainText("Storm level 6", { timeout: 30_000 });
    await give(wren, { type: "reset_run" });

    await open(visitor, "/storm");
    const board = panel(visitor, "Levelling, party of 5");
    await expect(board).toContainText(/Level 5.*Wren/);
    await expectNoSeriousViolation(visitor, "the leaderboard");
    await board.getByRole("link", { name: "Replay" }).click();
    await expect(storm(visitor)).toContainText("Storm level 5", { timeout: 30_000 });
    await expect(visitor.getByRole("list", { name: "Party" })).toContainText("A player");
  });
});

test("a game master stages, tests and publishes a boss, while a climb keeps what it had", async ({
  signedIn,
  player,
}) => {
  const gm = await signedIn("Gale", "gm");
  await gm.addInitScript(() => localStorage.setItem("emberwake.guided", "true"));
  await publish(gm, (boss) => {
    boss.status = boss.id === "core:sexton-marl" ? "ready" : "not_ready";
    Object.assign(boss.stage, { links: [], kills_required: 0 });
  });
  const [{ stage: before }] = (await published(gm)).config.bosses;
  const wren = await player({ name: "Wren", class: "bulwark" });
  await choose(wren, "Dungeon", "The Storm");
  await launch(wren);
  await running(wren, "1 player");
  await expect(storm(wren)).toContainText("Beat the boss");

  await open(gm, "/hub");
  await choose(gm, "Show only", "Cannot run");
  await expect(button(panel(gm, "Bosses"), "Sexton Marl")).toBeHidden();
  await expect(panel(gm, "Bosses")).toContainText(/marked not ready/);
  const [stage, draft, tests] = [panel(gm, "Stage"), panel(gm, "Draft"), panel(gm, "Test")];
  const spawn = button(stage, "The party's spawn");
  await spawn.scrollIntoViewIfNeeded();
  const from = await centreOf(spawn);
  await gm.mouse.move(from.x, from.y);
  await gm.mouse.down();
  await gm.mouse.move(from.x + 12, from.y, { steps: 3 });
  await gm.mouse.up();
  await spawn.press("ArrowDown");
  for (const place of [0, 1, 2]) await stage.getByRole("checkbox").nth(place).check();
  await field(stage, "Kills required").fill("2");
  await field(stage, "Kills required").blur();
  await expect(draft).toContainText("ready → needs testing");
  await expectNoSeriousViolation(gm, "the hub");

  await button(tests, "Have companions play it 200 times").click();
  await expect(tests).toContainText(/Win rate\s*\d+% \(\d+ of 200\)/, { timeout: 100_000 });
  await button(tests, "Test in person").click();
  await expect(storm(gm)).toContainText("kill 2 more", { timeout: 30_000 });
  await gm.keyboard.press("Escape");
  await button(gm, "Edit the stage").click();
  const overTest = panel(gm, "The stage");
  await button(overTest, "The party's facing").press("ArrowRight");
  await button(overTest, "Leave").click();
  const runs = await gm.context().newPage();
  await open(runs, "/runs");
  const tested = runs.locator(".card").filter({ has: runs.getByText("Test", { exact: true }) });
  await expect(tested).toHaveCount(1);
  await expect(tested).not.toContainText("Wren");
  await runs.close();
  await button(tests, "End the test").click();
  await choose(gm, "Status", "Ready");
  await button(draft, "Publish").click();
  await expect(draft).toContainText("Revision 2 is published.");

  const [after] = (await published(gm)).config.bosses;
  const [[x, y], [oldX, oldY]] = [after.stage.spawn, before.spawn];
  expect([x > oldX, y - oldY]).toEqual([true, 1]);
  expect(after).toMatchObject({
    status: "ready",
    stage: { kills_required: 2, facing: (before.facing + 15) % 360 },
  });
  expect(after.stage.links).toHaveLength(3);
  await wren.reload();
  await expect(storm(wren)).toContainText("Beat the boss", { timeout: 30_000 });
  await give(wren, { type: "reset_run" });
  await open(wren, "/play");
  await launch(wren);
  await expect(storm(wren)).toContainText("kill 2 more", { timeout: 30_000 });
});

test("a stale draft is refused and kept, history leads back, and a player is told what is off", async ({
  admin,
  signedIn,
  player,
  expectFailures,
}) => {
  expectFailures(409);
  const gm = await signedIn("Gale", "gm");
  await open(gm, "/hub");
  const draft = panel(gm, "Draft");
  await gm.getByRole("switch", { name: "The Storm" }).click();
  await choose(gm, "Dungeon", "The Drowned Bell");
  await button(gm, "The entrance").press("ArrowRight");
  await publish(admin, (boss) => (boss.status = "needs_testing"));

  await button(draft, "Publish").click();
  await expect(draft.getByRole("alert")).toContainText("Your draft is kept.");
  await open(gm, "/hub");
  await expect(draft).toContainText("2 unpublished changes to revision 0.");
  await button(draft, "Base my draft on it").click();
  await button(draft, "Publish").click();
  await expect(panel(gm, "History")).toContainText(/Revision 2 by Gale.*entrance.*1 by Maren/);

  const wren = await player({ name: "Wren", class: "bulwark" });
  await choose(wren, "Dungeon", "The Storm");
  await expect(panel(wren, "Next run")).toContainText("The Storm is switched off.");
  await button(gm, "Go back: revision 1").click();
  await submit(gm, "Go back");
  await expect(panel(wren, "Next run")).toContainText("No boss is ready for a party of 5");
});

test("on a phone, choosing a boss brings its editor into sight", async ({ signedIn }) => {
  const gm = await signedIn("Gale", "gm");
  await gm.setViewportSize({ width: 390, height: 844 });
  await open(gm, "/hub");

  await button(panel(gm, "Bosses"), "Precentor Ysolt").click();

  await expect(panel(gm, "Precentor Ysolt")).toBeInViewport();
});
