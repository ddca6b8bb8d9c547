// For scripts/bench: how long each frame's script takes in a boss fight. It prints them, and judges nothing.

import { expect, panel, test } from "../fixtures";
import { begin, frame } from "../fixtures/fight";

const SECONDS = 30;

test("frames of a boss fight", async ({ newPage, realm }) => {
  const page = await newPage({ baseURL: realm.visitor, reducedMotion: "no-preference" });
  await begin(page, "class=mossmender&boss=1");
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
  for (let cast = 0; cast < SECONDS / 2; cast++) {
    await frame(page, "Bren").click({ button: cast % 3 === 0 ? "left" : "right" });
    await page.waitForTimeout(1800);
  }

  console.log(JSON.stringify(await measuring));
});
