import type { Page } from "@playwright/test";

import { button, expect, heading, open, test } from "../fixtures";

async function land(page: Page) {
  const box = await page.locator(".land").boundingBox();
  if (!box) throw new Error("The map is not on screen.");
  return box;
}

// A stopped world, so that no marker walks off the map between two looks at it.
test.use({ founding: { speed: 0 } });

test("the map zooms by button, wheel and keyboard, and pans by drag and arrows", async ({
  visitor,
}) => {
  await open(visitor, "/world");
  const whole = await land(visitor);
  const [x, y] = [whole.x + whole.width / 2, whole.y + 200];

  await button(visitor, "Zoom in").click();
  const closer = await land(visitor);
  expect(closer.width).toBeCloseTo(whole.width * 1.5, 0);
  await visitor.mouse.move(x, y);
  await visitor.mouse.down();
  await visitor.mouse.move(x + 100, y, { steps: 4 });
  await visitor.mouse.up();
  expect((await land(visitor)).x).toBeCloseTo(closer.x + 100, -1);
  await button(visitor, "Show the whole map").click();
  expect(await land(visitor)).toEqual(whole);

  await visitor.mouse.move(x, y);
  await visitor.mouse.wheel(0, -120);
  await expect.poll(async () => (await land(visitor)).width).toBeGreaterThan(whole.width);

  await visitor.getByRole("group", { name: /^Map of/ }).focus();
  await visitor.keyboard.press("+");
  const before = await land(visitor);
  await visitor.keyboard.press("ArrowRight");
  expect((await land(visitor)).x).toBeLessThan(before.x);
  await visitor.keyboard.press("0");
  expect((await land(visitor)).width).toBe(whole.width);
});

test("two fingers zoom the map on a phone", async ({ newPage, realm }) => {
  const page = await newPage({ viewport: { width: 360, height: 740 }, hasTouch: true });
  await open(page, `${realm.visitor}/world`);
  const whole = await land(page);
  const [x, y] = [whole.x + whole.width / 2, whole.y + whole.height / 2];
  const screen = await page.context().newCDPSession(page);

  for (const apart of [30, 45, 60, 75, 90]) {
    const touchPoints = [
      { id: 1, x: x - apart, y },
      { id: 2, x: x + apart, y },
    ];
    const type = apart === 30 ? "touchStart" : "touchMove";
    await screen.send("Input.dispatchTouchEvent", { type, touchPoints });
  }

  await expect.poll(async () => (await land(page)).width).toBeGreaterThan(whole.width * 2);
});

test("a marker tells who it is and what they do, and leads to their profile", async ({
  visitor,
}) => {
  await open(visitor, "/world");
  const tab = visitor.getByRole("navigation", { name: "Maps" }).getByRole("link").nth(1);
  await tab.click();
  await expect(visitor).toHaveURL(/\/world\?map=\d+/);
  // The address changes at once, but the last map stays on screen until this one has come.
  await expect(tab).toHaveAttribute("aria-current", /true|page/);
  const marker = visitor.locator(".pin").first();
  const name = await marker.locator(".pin-card b").innerText();

  await marker.hover();
  await expect(marker).toHaveAccessibleName(new RegExp(`^${name} Level \\d+ \\w+ .+`));
  expect((await marker.locator(".pin-card").boundingBox())?.width).toBeGreaterThan(50);
  await marker.click();
  await expect(heading(visitor)).toHaveText(name);
});
