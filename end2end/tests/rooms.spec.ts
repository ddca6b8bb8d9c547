import type { Locator, Page } from "@playwright/test";

import { button, expect, heading, open, panel, section, submit } from "../fixtures";
import { castBar, frame, playUntil, slot } from "../fixtures/fight";
import { choose, figures, give, launch, running, standing, test } from "../fixtures/play";
import { slowLine } from "../fixtures/servers";
import { expectNoSeriousViolation } from "../fixtures/violations";

/** Two fights draw at once with no graphics card, so each gets a small window. */
const options = { viewport: { width: 960, height: 600 } };

async function order(page: Page, command: string): Promise<void> {
  await page.keyboard.press("Escape");
  await choose(page, "Orders", command);
  await button(page, "Resume").click();
}

/** Walks up the corridor to Ysolt's choir, goes in once she is roused, and clicks whoever is worst hurt. */
async function healUntil(page: Page, done: Locator): Promise<void> {
  await playUntil(done, async () => {
    const { patient, step } = await page.evaluate(() => {
      const health = (unit: HTMLElement) => Number(unit.style.getPropertyValue("--health"));
      const [worst] = [...document.querySelectorAll<HTMLElement>(".party-frames .unit:not(.far)")]
        .filter((unit) => health(unit) > 0 && health(unit) < 900)
        .sort((one, other) => health(one) - health(other));
      const place = document.querySelector<HTMLElement>(".minimap")?.dataset.place ?? "";
      const [x = 0, y = 0] = place.split(" ").map((centimetres) => Number(centimetres) / 100);
      const post = document.querySelector("[aria-label=Target] .unit") ? 86 : 96;
      const step = x > post && (y > 61.5 ? "w" : y < 58.5 ? "s" : "a");
      const box = worst?.getBoundingClientRect();
      return { patient: box && { x: box.x + 20, y: box.y + 20 }, step };
    });
    if (step) await page.keyboard.press(step, { delay: step === "a" ? 250 : 50 });
    else if (patient) await page.mouse.click(patient.x, patient.y);
    if (step !== "a") await page.waitForTimeout(250);
  });
}

test.describe("with fights sped up", () => {
  test.use({ founding: { "fight-pace": 2 } });

  test("two players group, heal each other and kill a boss, through a kill -9 of the server", async ({
    player,
    realm,
    expectFailures,
  }) => {
    test.slow();
    expectFailures("network");
    const wren = await player({ name: "Wren", class: "lanternkeeper", options });
    const osk = await player({ name: "Osk", class: "mossmender", options });
    await section(osk, "Residents").click();
    await button(wren, "Invite by name").click();
    await submit(wren, "Invite", { Name: "OSK" });
    await osk.getByRole("link", { name: "Answer" }).click();
    await button(osk, "Accept").click();
    await expect(panel(wren, "Group")).toContainText("Healer · Mossmender");
    await choose(wren, "Fight", "Precentor Ysolt");
    await choose(wren, "Room", "Beginner");
    await launch(wren);
    for (const page of [wren, osk]) await running(page, "2 players");
    await expect(osk.locator(".party-frames .ai")).toHaveText(["AI", "AI", "AI"]);
    for (const page of [wren, osk]) await page.evaluate(() => (document.body.id = "unreloaded"));

    await frame(wren, "Osk").hover();
    await wren.keyboard.press("3");
    await expect(frame(osk, "Osk")).toContainText("Glass Ward");
    await frame(osk, "Wren").click();
    await expect(frame(wren, "Wren")).toContainText("Creeping Moss");
    const bossIsHurt = (page: Page) =>
      panel(page, "Target").filter({ hasText: /Precentor Ysolt\s*[1-8]?\d%/ });
    await Promise.all([wren, osk].map((page) => healUntil(page, bossIsHurt(page))));

    await realm.kill();
    for (const page of [wren, osk]) await expect(standing(page)).toHaveText("Reconnecting…");
    await realm.start();
    for (const page of [wren, osk]) await running(page, "2 players");
    await expect(bossIsHurt(osk)).toBeVisible();

    await Promise.all([wren, osk].map((page) => healUntil(page, panel(page, "Report"))));
    for (const page of [wren, osk]) {
      await expect(page.locator("#unreloaded .lede").first()).toContainText(
        "Precentor Ysolt was beaten",
      );
    }
  });
});

test("at 200 ms with jitter a step and a cast bar start at once, and no step is corrected", async ({
  // First, so that the line outlasts the page.
  running: serving,
  player,
  realm,
}) => {
  const through = await serving(slowLine(realm.play, { least: 80, jitter: 40 }));
  const wren = await player({ name: "Wren", class: "lanternkeeper", through, options });
  await give(wren, { type: "plan_run", size: 1 });
  await launch(wren);
  await running(wren, "1 player");
  await expect(figures(wren)).toContainText(/^[1-3]\d\d ms/);
  const afterOneFrame = (code: string) =>
    wren.evaluate(async (code) => {
      const look = () => ({
        place: document.querySelector<HTMLElement>(".minimap")?.dataset.place,
        cast: document.querySelector(".own-bars > .cast-bar")?.textContent,
      });
      const before = look();
      dispatchEvent(new KeyboardEvent("keydown", { code }));
      await new Promise(requestAnimationFrame);
      const after = look();
      dispatchEvent(new KeyboardEvent("keyup", { code }));
      return { moved: after.place !== before.place, cast: after.cast };
    }, code);
  // So that it has timed several round trips, as it has by the time that anyone reaches a fight.
  await slot(wren, "Steady Flame").click();
  await expect(castBar(wren)).toBeVisible();
  await expect(castBar(wren)).toBeHidden();

  expect(await afterOneFrame("KeyW")).toEqual({ moved: true, cast: undefined });
  for (const key of "sdwasdwa") await wren.keyboard.press(key, { delay: 180 });
  expect((await afterOneFrame("Digit1")).cast).toBe("Steady Flame");

  await expect(wren.getByRole("list", { name: "Combat log" })).toBeAttached();
  await expect(castBar(wren)).toBeHidden();
  await expect(figures(wren)).toHaveAttribute("title", "Your position was corrected 0 times");
});

test("a seat outlasts three reconnects, a long sleep and an update, and the party can talk", async ({
  player,
}) => {
  const wren = await player({ name: "Wren", class: "bulwark", options });
  const osk = await player({ name: "Osk", class: "mossmender", options });
  await give(wren, { type: "invite_to_group", name: "Osk" });
  await button(osk, "Accept").click();
  await expect(panel(wren, "Group")).toContainText("Healer · Mossmender");
  await launch(wren);
  await running(wren, "2 players");
  await order(wren, "Wait here");

  await osk.keyboard.press("Enter");
  await osk.keyboard.type("<i>wait</i> for me");
  await osk.keyboard.press("Enter");
  await expect(wren.getByRole("list", { name: "Chat" })).toContainText("Osk: <i>wait</i> for me");
  await wren.keyboard.press("Escape");
  await choose(wren, "Companions' skill", "2");
  await button(wren, "Ready check").click();
  await expect(frame(wren, "Osk")).toContainText("Ready?");
  await expectNoSeriousViolation(osk, "a room");
  await button(osk, "Ready").click();
  await expect(wren.getByRole("list", { name: "Chat" })).toContainText("Everyone is ready.");

  await osk.reload();
  await running(osk, "2 players");
  const second = await osk.context().newPage();
  await open(second, osk.url());
  await running(second, "2 players");
  await expect(panel(osk, "You have left the room")).toContainText("somewhere else");
  await button(osk, "Play here instead").click();
  await expect(panel(second, "You have left the room")).toBeVisible();
  await second.close();
  await running(wren, "2 players");
  await expect(frame(wren, "Osk")).toHaveCount(1);

  // No frame is drawn while it sleeps, and its clock then shows a quarter of an hour more.
  await osk.evaluate(() => {
    const [request, now] = [requestAnimationFrame.bind(window), performance.now.bind(performance)];
    window.requestAnimationFrame = (callback) => {
      window.addEventListener(
        "wake",
        () => {
          performance.now = () => now() + 15 * 60_000;
          window.requestAnimationFrame = request;
          request(callback);
        },
        { once: true },
      );
      return 0;
    };
  });
  await expect(frame(wren, "Osk")).toContainText("AI · Away", { timeout: 20_000 });
  await order(wren, "Follow me");
  await osk.evaluate(() => dispatchEvent(new Event("wake")));
  await running(wren, "2 players");
  await expect(button(osk, "Follow me")).toHaveAttribute("aria-pressed", "true");

  await osk.addInitScript(() => {
    const Real = WebSocket;
    if (sessionStorage.getItem("is updated")) return;
    sessionStorage.setItem("is updated", "yes");
    window.WebSocket = class extends Real {
      constructor(url: string | URL) {
        super(String(url).replace("build=", "build=older"));
      }
    };
  });
  await osk.reload();
  await button(panel(osk, "You have left the room"), "Reload").click();
  await running(osk, "2 players");
});

test.describe("while residents run a dungeon", () => {
  test.use({ founding: { "resident-runs": 1, "fight-pace": 4 } });

  test("a visitor watches it live from the overview, and then scrubs through its replay", async ({
    visitor,
    realm,
  }) => {
    await visitor.setViewportSize(options.viewport);
    await open(visitor, "/");
    const connecting = visitor.waitForEvent("websocket");
    await panel(visitor, "In the dungeons").getByRole("link", { name: "Watch" }).click();
    const socket = await connecting;
    await expect(visitor.locator(".party-frames .ai")).toHaveCount(5);
    await expect(figures(visitor)).toHaveText("1 watching");
    const meters = visitor.getByRole("list", { name: "Meters" }).last();
    await expect(meters).toContainText(/\d{3} dealt/, { timeout: 30_000 });
    await expect(panel(visitor, "Target")).toContainText(/\d+%/, { timeout: 90_000 });
    await expect(visitor.locator(".target-frame .marks")).toHaveCount(0);

    await standing(visitor).evaluate((notice) => {
      const keep = () => (document.body.dataset.notices += notice.textContent);
      new MutationObserver(keep).observe(notice, { characterData: true, subtree: true });
    });
    await Promise.all([socket.waitForEvent("close"), realm.command("end_run", { run: 1 })]);
    await expect(panel(visitor, "Report")).toContainText(/\d{3} dealt/);
    await expect(visitor.locator("body")).not.toHaveAttribute("data-notices", /Reconnecting/);
    await visitor.getByRole("link", { name: "Watch the replay" }).click();
    await button(visitor, "Pause").click();
    const scrubber = visitor.getByRole("slider", { name: "Time in the replay" });
    await scrubber.press("End");
    await expect(meters).toContainText(/\d{3} dealt/);
    await scrubber.press("Home");
    await expect(meters).not.toContainText(/[1-9]\d* dealt/);
    await expectNoSeriousViolation(visitor, "a replay");
    await visitor.keyboard.press("Escape");
    await button(visitor, "Leave").click();
    await section(visitor, "Runs").click();
    await expect(heading(visitor)).toHaveText("Runs");
    await expect(panel(visitor, "Replays")).toContainText("Abandoned");
  });
});

test("the play listener can be installed as an app", async ({ newPage, realm }) => {
  const page = await newPage({ baseURL: realm.play });
  await open(page, "/sign-in");
  const browser = await page.context().newCDPSession(page);

  const { errors, data = "" } = await browser.send("Page.getAppManifest");

  expect([errors, JSON.parse(data)]).toMatchObject([[], { start_url: "/play" }]);
  const { installabilityErrors } = await browser.send("Page.getInstallabilityErrors");
  // Every test's browser is a private one.
  expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);
});
