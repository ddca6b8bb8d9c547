import type { Page } from "@playwright/test";

import { button, expect, field, heading, open, panel, section, test, tour } from "../fixtures";

const places = (page: Page) =>
  page
    .locator(".walker")
    .evaluateAll((pins) => pins.map((pin) => pin.getAttribute("style")).join());

/** Under reduced motion the clock changes only when a delta comes. */
async function deltas(page: Page, count: number): Promise<void> {
  const clock = page.locator(".realm-clock");
  for (let seen = 0; seen < count; seen++) {
    await expect(clock).not.toHaveText(await clock.innerText(), { useInnerText: true });
  }
}

test.describe("while the realm runs fast", () => {
  test.use({ founding: { speed: 60 } });

  test("residents walk and the feed grows, and the focus stays where it was", async ({
    visitor,
  }) => {
    await visitor.emulateMedia({ reducedMotion: "no-preference" });
    await open(visitor, "/");
    const latest = panel(visitor, "Latest").locator(".sentence").first();
    const [before, newest] = [await places(visitor), await latest.innerText()];
    const link = visitor.getByRole("navigation", { name: "Maps" }).getByRole("link").last();
    await link.focus();

    await expect.poll(() => places(visitor)).not.toBe(before);
    await expect(latest).not.toHaveText(newest);
    await expect(link).toBeFocused();
  });

  test("the entry being read by keyboard stays, and the feed catches up afterwards", async ({
    visitor,
    realm,
  }) => {
    await open(visitor, "/events");
    const oldest = await visitor.locator(".feed").evaluateHandle((feed) => {
      const link = feed.querySelector<HTMLElement>(".entry:last-child a[href]");
      if (!link) throw new Error("The oldest entry has no link.");
      link.focus({ preventScroll: true });
      return link;
    });
    const top = async () => (await oldest.boundingBox())?.y;
    const before = await top();

    await realm.command("create_resident", { name: "Quillon Ash" });
    await deltas(visitor, 3);

    expect(await oldest.evaluate((link) => link === document.activeElement)).toBe(true);
    expect(await top()).toBe(before);
    await section(visitor, "Events").focus();
    await expect.poll(() => oldest.evaluate((link) => link.isConnected)).toBe(false);
  });

  test("nothing moves under someone who has scrolled down the feed", async ({ visitor }) => {
    await open(visitor, "/events");
    const before = await visitor.evaluate(() => {
      scrollTo(0, 600);
      return document.querySelector(".feed .sentence")?.textContent;
    });
    const newest = visitor.locator(".feed .sentence").first();

    await deltas(visitor, 3);
    await expect(newest).toHaveText(before ?? "");
    expect(await visitor.evaluate(() => scrollY)).toBe(600);

    await visitor.evaluate(() => scrollTo(0, 0));
    await expect(newest).not.toHaveText(before ?? "");
  });

  test("a change from elsewhere arrives without touching what is being typed", async ({
    admin,
    realm,
  }) => {
    const { id } = await realm.someone();
    await open(admin, `/residents/${id}`);
    await button(admin, "Edit").click();
    await field(admin, "Goal").fill("Half a sen");

    await realm.command("update_resident", { resident: id, name: "Odile Farrow" });
    await expect(admin.locator("h1")).toHaveText("Odile Farrow");
    await admin.keyboard.type("tence");
    await expect(field(admin, "Goal")).toHaveValue("Half a sentence");

    await button(admin, "Save").click();
    await expect(admin.locator(".goal q")).toHaveText("Half a sentence");
    await expect(heading(admin)).toHaveText("Odile Farrow");
  });

  test("every page is reached without a full load, and comes to life from one", async ({
    admin,
  }) => {
    await open(admin, "/");
    let loads = 0;
    admin.on("load", () => loads++);
    const addresses: string[] = [];
    await tour(admin, async () => {
      await expect.poll(() => addresses.includes(admin.url())).toBe(false);
      addresses.push(admin.url());
    });
    await admin.goBack();
    await expect(heading(admin)).toHaveText("Audit");
    await expect(admin).toHaveTitle(/^Audit · /);
    expect(loads).toBe(0);

    for (const address of addresses.slice(1)) await open(admin, address);
  });
});

test("an open page says that it is stale while the server is down, then resumes", async ({
  admin,
  visitor,
  realm,
  expectFailures,
}) => {
  const { id, name } = await realm.someone();
  const pages = [admin, visitor];
  for (const page of pages) await open(page, `/residents/${id}`);

  expectFailures("network");
  await realm.kill();
  for (const page of pages) {
    await expect(page.getByText("last known state")).toBeVisible();
    await expect(heading(page)).toHaveText(name);
  }
  await realm.start();
  await realm.command("update_resident", { resident: id, name: "Odile Farrow" });

  for (const page of pages) {
    await expect(heading(page)).toHaveText("Odile Farrow", { timeout: 30_000 });
    await expect(page.getByText("last known state")).toBeHidden();
  }
});

test("a page that hears nothing for two minutes says that it is delayed", async ({
  visitor,
  realm,
}) => {
  await visitor.clock.install();
  await open(visitor, "/");
  await expect(visitor.getByText("Live", { exact: true })).toBeVisible();

  realm.signal("SIGSTOP");
  await expect(async () => {
    await visitor.clock.fastForward(125_000);
    await expect(visitor.getByText("Delayed")).toBeVisible({ timeout: 2_000 });
  }).toPass();
  realm.signal("SIGCONT");

  await expect(visitor.getByText("Delayed")).toBeHidden();
});

test("a tab that is out of sight gives up its stream, and catches up when it is back", async ({
  visitor,
  realm,
}) => {
  const { id, name } = await realm.someone();
  const opening = visitor.waitForResponse(/\/stream\?/);
  await open(visitor, `/residents/${id}`);
  const stream = (await opening).request();
  // A headless tab is always in sight, so the page is told otherwise.
  const setHidden = (value: boolean) =>
    visitor.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
    }, value);

  const closing = visitor.waitForEvent("requestfailed", (request) => request === stream);
  await setHidden(true);
  await closing;
  await realm.command("update_resident", { resident: id, name: "Odile Farrow" });
  await expect(heading(visitor)).toHaveText(name);

  await setHidden(false);
  await expect(heading(visitor)).toHaveText("Odile Farrow");
});
