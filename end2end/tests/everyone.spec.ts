import type { Locator, Page } from "@playwright/test";

import { button, expect, heading, open, panel, section, test, tour } from "../fixtures";
import { begin } from "../fixtures/fight";
import { expectNoSeriousViolation } from "../fixtures/violations";

async function tabTo(page: Page, target: Locator): Promise<void> {
  for (let presses = 0; presses < 40; presses++) {
    await page.keyboard.press("Tab");
    if (await target.evaluate((element) => element === document.activeElement)) return;
  }
  throw new Error(`Tab never reached ${target.toString()}`);
}

test("axe finds nothing serious on any page, in either theme", async ({ admin }) => {
  test.slow();
  await open(admin, "/");
  await tour(admin, (where) => expectNoSeriousViolation(admin, where));
});

test("axe finds nothing serious in a refused form, or outside the dashboard", async ({
  admin,
  newPage,
  expectFailures,
}) => {
  expectFailures(404, 422);
  await open(admin, "/residents");
  await button(admin, "New resident").click();
  await button(admin, "Create resident").click();
  await expect(admin.locator(".refusal")).toBeVisible();
  await expectNoSeriousViolation(admin, "a form with a refusal");

  const stranger = await newPage();
  for (const path of ["/sign-in", "/setup?link=x", "/visitor/residents/99999", "/visitor/"]) {
    await open(stranger, path);
    await expectNoSeriousViolation(stranger, path);
  }
});

test("axe finds nothing serious in a fight or its menus", async ({ visitor }) => {
  await begin(visitor, "boss=1");
  await expectNoSeriousViolation(visitor, "a fight");
  for (const name of ["Controls", "Report"]) {
    await visitor.keyboard.press("Escape");
    await button(visitor, name).click();
    await expectNoSeriousViolation(visitor, name);
  }
});

test("no page scrolls sideways at 360 px, even with the longest names", async ({
  admin,
  realm,
}) => {
  const { id } = await realm.someone();
  await realm.command("update_resident", {
    resident: id,
    name: "W".repeat(24),
    goal: "W".repeat(200),
  });
  await realm.command("set_realm_profile", { name: "W".repeat(60) });
  await admin.setViewportSize({ width: 360, height: 740 });

  const look = async (where: string) => {
    const width = await admin.evaluate(() => document.documentElement.scrollWidth);
    expect.soft(width, where).toBeLessThanOrEqual(360);
  };

  await open(admin, `/residents/${id}`);
  await look("the longest profile");
  await open(admin, "/");
  await tour(admin, look);
});

test("the keyboard alone finds a resident and gives them a memory", async ({ admin, realm }) => {
  const { name } = await realm.someone();
  await open(admin, "/");
  await admin.keyboard.press("Tab");
  await expect(admin.getByRole("link", { name: "Skip to the page" })).toBeFocused();

  await tabTo(admin, section(admin, "Residents"));
  await admin.keyboard.press("Enter");
  await expect(admin.getByRole("main")).toBeFocused();
  await tabTo(admin, admin.getByRole("searchbox"));
  await admin.keyboard.type(name);
  await expect(admin.locator(".resident")).toHaveCount(1);
  await tabTo(admin, admin.getByRole("link", { name }));
  await admin.keyboard.press("Enter");
  await expect(heading(admin)).toHaveText(name);

  await tabTo(admin, button(admin, "Edit"));
  await admin.keyboard.press("Enter");
  await expect(admin.getByRole("dialog")).toBeVisible();
  await admin.keyboard.press("Escape");
  await expect(button(admin, "Edit")).toBeFocused();

  await button(admin, "Add memory").press("Enter");
  await expect(admin.getByRole("textbox", { name: "Memory" })).toBeFocused();
  await admin.keyboard.type("Typed without a mouse");
  await tabTo(admin, button(admin.getByRole("dialog"), "Add memory"));
  await admin.keyboard.press("Enter");
  await expect(panel(admin, "Memories")).toContainText("Typed without a mouse");
  await expect(button(panel(admin, "Memories"), "Add memory")).toBeFocused();
});

test("nothing is animated for someone who asks for reduced motion", async ({ visitor }) => {
  await visitor.emulateMedia({ reducedMotion: "no-preference" });
  await open(visitor, "/world");
  const marker = visitor.locator(".walker").first();
  await expect(marker).toHaveCSS("transition-duration", /^1s/);

  await visitor.emulateMedia({ reducedMotion: "reduce" });

  await expect(marker).toHaveCSS("transition-duration", "0s");
  expect(await visitor.evaluate(() => document.getAnimations().length)).toBe(0);
});
