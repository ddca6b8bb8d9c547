// For scripts/bench: how long each frame's script takes in a boss fight. It prints them, and judges nothing.

import type { Page } from "@playwright/test";

import { expect, panel } from "../fixtures";
import { begin } from "../fixtures/fight";
import { give, launch, running, test } from "../fixtures/play";

const SECONDS = 30;
const options = { reducedMotion: "no-preference" } as const;

test.describe.configure({ mode: "serial" });

test("frames in a room", async ({ player }) => {
  const page = await player({ name: "Wren", class: "mossmender", options });
  await give(page, { type: "plan_run", boss: 1 });
  await launch(page);
  await running(page, "1 player");
  await measure(page);
});

test("frames in Practice", async ({ newPage, realm }) => {
  const page = await newPage({ baseURL: realm.visitor, ...options });
  await begin(page, "class=mossmender&boss=1");
  await measure(page);
});

async function measure(page: Page): Promise<void> {
  await page.keyboard.down("d");
  await expect(panel(page, "Target")).toContainText("Sexton Marl");
  await page.keyboard.up("d");

  const measuring = page.evaluate(async (seconds) => {
    const millis: number[] = [];
    const request = requestAnimationFrame.bind(window);
    // The panels update in microtasks after the frame's callback, so the next callback stops the clock.
    window.requestAnimationFrame = (callback) => {
      let start = 0;
      const id = request((time) => {
        start = performance.now();
        callback(time);
      });
      request(() => millis.push(performance.now() - start));
      return id;
    };
    await new Promise((resolve) => setTimeout(resolve, seconds * 1000));
    return millis;
  }, SECONDS);
  const tank = page.locator(".party-frames .unit").first();
  for (let cast = 0; cast < SECONDS / 2; cast++) {
    await tank.click({ button: cast % 3 === 0 ? "left" : "right" });
    await page.waitForTimeout(1800);
  }

  console.log(JSON.stringify(await measuring));
}
