import type { Locator, Page } from "@playwright/test";

import { button, expect, field, fill, open, panel, submit, test } from "../fixtures";
import { receiver } from "../fixtures/servers";

test.use({ founding: { residents: 6, "check-every": 1 } });

/** Returns the words of the command that the page gives, after `emberwake`. */
async function addHost(admin: Page, name: string): Promise<string[]> {
  await button(admin, "Add host").click();
  await fill(admin.getByRole("dialog"), { Name: name });
  await button(admin.getByRole("dialog"), "Add host").click();
  const command = await field(admin, "Command").inputValue();
  await submit(admin, "Done");
  return [...command.split(" ").slice(1), "--every", "1"];
}

function host(page: Page, name: string): Locator {
  return page.locator(".host").filter({ has: page.getByRole("heading", { name }) });
}

test("a second process's samples are shown and charted, and go stale when it stops", async ({
  admin,
  visitor,
  realm,
}) => {
  await open(admin, "/operations");
  await open(visitor, "/operations");
  await expect(host(visitor, "The server")).toContainText(/[\d.]+ [GM]B of [\d.]+ [GM]B available/);
  await expect(panel(visitor, "Realm checks").getByRole("listitem")).toHaveCount(8);
  const words = await addHost(admin, "Attic <b>PC</b>");
  const [own, seen] = [host(admin, "Attic <b>PC</b>"), host(visitor, "Host 2")];
  await expect(own).toContainText("Start emberwake monitor there");

  const monitor = realm.monitor([...words, "--note", "Behind the loom", "--service", "loomd"]);

  await expect(own).toContainText("Behind the loom");
  await expect(own).toContainText("loomd: stopped");
  await expect(seen).toContainText("Service 1: stopped");
  await expect(seen.getByRole("meter")).toHaveCount(3);
  expect(await visitor.content()).not.toMatch(/Attic|loom|Start it again/);
  await panel(visitor, "History").getByRole("link", { name: "Host 2" }).click();
  for (const [span, query, points] of [
    ["Day", "span=day&", 95],
    ["30 days", "span=month&", 119],
    ["Hour", "", 59],
  ] as const) {
    await panel(visitor, "History").getByRole("link", { name: span, exact: true }).click();
    await expect(visitor).toHaveURL(`/operations?${query}host=2`);
    const chart = visitor.getByRole("img", { name: /^Available memory ranged from [1-9]/ });
    await expect(chart).toHaveAttribute("viewBox", `0 0 ${points} 1000`);
    await expect(chart.locator(".mean")).toHaveAttribute("d", new RegExp(`L${points} \\d+$`));
  }
  await visitor
    .locator(".plot")
    .first()
    .hover({ position: { x: 2, y: 20 } });
  await expect(visitor.locator("figcaption").first()).toContainText("no sample");

  monitor.kill();
  await expect(async () => {
    await realm.sql("UPDATE hosts SET reported_at = reported_at - 181000");
    for (const card of [own, seen])
      await expect(card.getByText("Stale")).toBeVisible({ timeout: 3_000 });
  }).toPass();
  await expect(seen.getByRole("meter")).toHaveCount(3);
  await button(own, "Remove: Attic <b>PC</b>").click();
  await submit(admin, "Remove");
  await expect(visitor.locator(".host")).toHaveCount(1);
});

test("a webhook is tested, told once of a failure, and told once that it cleared", async ({
  admin,
  realm,
  running,
  expectFailures,
}) => {
  const bodies: string[] = [];
  const url = await running(receiver(bodies));
  const told = () => bodies.filter((body) => body.includes("Services on Attic"));
  await open(admin, "/operations");
  await button(admin, "Add webhook").click();
  expectFailures(422);
  await fill(admin.getByRole("dialog"), { Address: "not an address" });
  await button(admin.getByRole("dialog"), "Add webhook").click();
  await expect(field(admin, "Address")).toHaveAccessibleDescription(/must start with https/);
  await submit(admin, "Add webhook", {
    Kind: "Discord",
    Address: `${url}/SESAME`,
    Label: "Staff room",
  });
  await button(admin, "Test: Staff room").click();
  await expect(panel(admin, "Webhooks")).toContainText("Delivered");
  expect(bodies.join()).toContain("this is a test");
  const words = await addHost(admin, "Attic");

  const failing = realm.monitor([...words, "--service", "loomd"]);
  await expect(panel(admin, "Alerts")).toContainText("loomd: stopped.", { timeout: 20_000 });
  await expect.poll(told).toEqual([expect.stringContaining("is down")]);
  failing.kill();
  realm.monitor([...words, "--service", `loomd=${new URL(url).host}`]);

  await expect(panel(admin, "Alerts")).toContainText("All are running.", { timeout: 20_000 });
  await expect
    .poll(told)
    .toEqual([expect.stringContaining("is down"), expect.stringContaining("fine again")]);
  expect(await admin.content()).not.toContain("SESAME");
  await button(admin, "Remove: Staff room").click();
  await submit(admin, "Remove");
  await expect(panel(admin, "Webhooks")).toContainText("Nobody is told");
});

test("an admin takes a backup, and sets the schedule and the retention", async ({
  admin,
  expectFailures,
}) => {
  await open(admin, "/operations");
  await button(admin, "Back up now").click();
  await expect(panel(admin, "Backups").getByRole("listitem").first()).toContainText(
    /Requested.*\d KB/,
  );
  await expect(panel(admin, "The realm's gauges")).not.toContainText("none yet");

  expectFailures(422);
  await fill(admin, { "Days to keep": "31", "Hours between backups": "0" });
  await button(admin, "Save retention").click();
  await expect(field(admin, "Days to keep")).toHaveAccessibleDescription(/must be from 3 to 30/);
  await fill(admin, { "Days to keep": "14" });
  await button(admin, "Save retention").click();
  await expect(admin.getByText("Saved.")).toBeVisible();
  await button(admin, "Save schedule").click();

  await expect(panel(admin, "Realm checks")).toContainText("Scheduled backups are off.");
  await admin.reload();
  await expect(field(admin, "Days to keep")).toHaveValue("14");
});

test.describe("at speed", () => {
  test.use({ founding: { residents: 0, speed: 200, "check-every": 1 } });

  test("someone who means to quest and stands still is named to visitors", async ({
    visitor,
    realm,
  }) => {
    const recipe = await realm.command("create_recipe", { name: "Quester", activities: ["quest"] });
    const { id } = await realm.command("create_resident", {
      name: "Ila",
      recipe: recipe.id,
      waking_hours: { from: 0, until: 0 },
    });
    await open(visitor, "/operations");
    const stalled = panel(visitor, "Possibly stalled");
    await expect(stalled).toContainText("Nobody seems to be stuck.");

    await expect(() => realm.command("pause_resident", { resident: id })).toPass();

    await expect(stalled.getByRole("link", { name: "Ila" })).toBeVisible({ timeout: 20_000 });
    await expect(stalled).toContainText(/Paused.*for \d\d+ min/);
    await realm.command("resume_resident", { resident: id });
    await expect(stalled).toContainText("Nobody seems to be stuck.");
  });
});
