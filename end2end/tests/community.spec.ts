import { button, expect, open, panel, submit, test } from "../fixtures";

test("an admin sets the switches and a guild's goal; a game master only reads them", async ({
  admin,
  signedIn,
}) => {
  const master = await signedIn("Tobren", "gm");
  await open(admin, "/community");
  await open(master, "/community");

  for (const name of ["Automatic parties", "Guild recruitment"]) {
    await admin.getByRole("switch", { name }).click();
    await expect(admin.getByRole("switch", { name })).not.toBeChecked();
    await expect(master.locator(".switch-row", { hasText: name })).toContainText("Off");
  }

  const name = await admin.locator(".guild h3").first().innerText();
  const guild = admin.locator(".guild", { hasText: name });
  const isTravelling = (await guild.innerText()).includes("Reach other lands");
  const goal = isTravelling ? "Finish quests together" : "Reach other lands";
  await button(guild, `Change goal: ${name}`).click();
  await submit(admin, "Set goal", { Goal: goal });
  await expect(guild).toContainText(goal);
  await expect(guild).toContainText("0 of 20 toward milestone 1");

  await expect(panel(master, "Proposals")).toBeVisible();
  await expect(master.locator("main button")).toHaveCount(0);
});

test("a change of trust shows in the graph and moves nobody", async ({ visitor, realm }) => {
  await open(visitor, "/community");
  const seats = visitor.locator(".seat");
  const seating = () =>
    seats.evaluateAll((all) => all.map((seat) => seat.getAttribute("style") + seat.textContent));
  const before = await seating();
  const seated = async (index: number) => ({
    id: Number((await seats.nth(index).getAttribute("href"))?.split("/").pop()),
    name: await seats.nth(index).innerText(),
  });
  const [one, other] = [await seated(0), await seated(1)];

  await realm.command("adjust_relationship", { resident: one.id, other: other.id, trust: -99 });

  await visitor.getByText("The strongest ties, in words").click();
  await expect(visitor.locator(".in-words li").first()).toHaveText(
    `${one.name} distrusts ${other.name} (-99)`,
  );
  expect(await seating()).toEqual(before);
});

test("the feed is filtered by kind, shows each trust change, and pages back", async ({
  visitor,
}) => {
  await open(visitor, "/community");
  const entries = visitor.locator(".entry");

  await visitor.getByRole("link", { name: "Talk", exact: true }).click();
  await expect(visitor).toHaveURL("/community?kind=talk");
  await expect(entries.locator(".seal:not([aria-label=Talk])")).toHaveCount(0);
  await expect(entries.locator(".trust-change").first()).toContainText(/\+1 trust .+, now\s-?\d+/);

  const newest = await entries.first().locator(".talk").innerText();
  await visitor.getByRole("link", { name: "Older" }).click();
  await expect(visitor).toHaveURL(/kind=talk&before=\d+/);
  await expect(entries.first().locator(".talk")).not.toHaveText(newest, { useInnerText: true });
  await visitor.getByRole("link", { name: "Newest" }).click();
  await expect(visitor).toHaveURL("/community?kind=talk#feed");
});
