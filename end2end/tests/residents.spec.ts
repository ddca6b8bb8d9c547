import { button, expect, field, fill, heading, open, panel, submit, test } from "../fixtures";

test("a resident is created, after a refusal that keeps what was typed", async ({
  admin,
  expectFailures,
}) => {
  await open(admin, "/residents");
  await button(admin, "New resident").click();
  const dialog = admin.getByRole("dialog");
  await expect(field(dialog, "Name")).toBeFocused();
  await fill(dialog, {
    Name: "R2D2",
    Class: "Rimeweaver",
    Level: "12",
    Goal: "See the sea freeze",
  });

  expectFailures(422);
  await button(dialog, "Create resident").click();
  await expect(field(dialog, "Name")).toHaveAccessibleDescription(/but not '2'/);
  await expect(field(dialog, "Name")).toBeFocused();
  await expect(field(dialog, "Goal")).toHaveValue("See the sea freeze");

  await submit(admin, "Create resident", { Name: "Quillon Ash" });
  await expect(heading(admin)).toHaveText("Quillon Ash");
  await expect(admin.locator(".portrait")).toContainText(/Level 12 \w+ Rimeweaver/);
  await expect(admin.locator(".portrait")).toContainText("See the sea freeze");
});

test("an admin edits, pauses, resumes, despawns, spawns and retires a resident", async ({
  admin,
  realm,
}) => {
  await open(admin, `/residents/${(await realm.someone()).id}`);
  const state = admin.locator(".portrait .now .badge");

  await button(admin, "Edit").click();
  await submit(admin, "Save", {
    Name: "Odile Farrow",
    Tier: "Hero",
    "Wakes at": "05:00",
    "Sleeps at": "05:00",
  });
  await expect(heading(admin)).toHaveText("Odile Farrow");
  await expect(admin.locator(".portrait")).toContainText("Hero");
  await expect(panel(admin, "Routine")).toContainText("Never sleeps.");

  await button(admin, "Pause").click();
  await expect(state).toHaveText("Paused");
  await button(admin, "Resume").click();
  await expect(state).toHaveText("Awake");
  await button(admin, "Despawn").click();
  await submit(admin, "Despawn");
  await expect(state).toHaveText("Away");
  await button(admin, "Spawn").click();
  await expect(state).toHaveText("Awake");

  await button(admin, "Retire").click();
  await submit(admin, "Cancel");
  await expect(state).toHaveText("Awake");
  await button(admin, "Retire").click();
  await submit(admin, "Retire");
  await expect(state).toHaveText("Retired");
  await expect(button(admin, "Edit")).toBeHidden();
});

test("an admin makes a resident decide, remember, forget and distrust", async ({
  admin,
  realm,
}) => {
  const { id } = await realm.someone();
  await realm.command("create_resident", { name: "Quillon Ash" });
  await open(admin, `/residents/${id}`);

  const decided = panel(admin, "Last decision").locator(".when");
  await expect(decided).not.toHaveText("just now");
  await button(admin, "Decide now").click();
  await expect(decided).toHaveText("just now");

  const memories = panel(admin, "Memories");
  await button(memories, "Add memory").click();
  await submit(admin, "Add memory", { Memory: "Owes the ferryman a coin", Importance: "9" });
  await expect(memories.getByRole("listitem").filter({ hasText: "ferryman" })).toContainText(
    "Importance 9",
  );
  await button(memories, "Remove: Owes the ferryman a coin").click();
  await submit(admin, "Remove");
  await expect(memories).not.toContainText("ferryman");

  const relationships = panel(admin, "Relationships");
  const tie = relationships.locator(".tie", { hasText: "Quillon Ash" });
  await button(relationships, "Add relationship").click();
  await field(admin, "Search by name").fill("quillon");
  await admin.getByRole("radio", { name: "Quillon Ash" }).check();
  await submit(admin, "Save", { Trust: "95", Note: "Childhood friends" });
  await expect(tie).toContainText("+95");
  await expect(tie).toContainText("Childhood friends");
  await button(tie, "Adjust: Quillon Ash").click();
  await submit(admin, "Save", { Trust: "-40" });
  await expect(tie).toContainText("-40");
});

test.describe("in a larger realm", () => {
  test.use({ founding: { residents: 130 } });

  test("search, filters, sorting and paging live in the address", async ({ visitor, realm }) => {
    const { name } = await realm.someone();
    const cards = visitor.locator(".resident");
    await open(visitor, "/residents");
    const first = await cards.first().getByRole("heading").innerText();

    await visitor.getByRole("link", { name: "Next", exact: true }).click();
    await expect(visitor).toHaveURL("/residents?page=2");
    await expect(cards.first()).not.toContainText(first);
    await visitor.goBack();
    await expect(cards.first()).toContainText(first);

    await fill(visitor, { Class: "Mossmender", "Sort by": "Highest level" });
    await expect(visitor).toHaveURL("/residents?class=mossmender&sort=level");
    await expect(cards.filter({ hasNotText: "Mossmender" })).toHaveCount(0);
    const levels = (await cards.locator(".calling", { hasText: "Level" }).allInnerTexts()).map(
      (text) => Number(/\d+/.exec(text)),
    );
    expect(levels.length).toBeGreaterThan(1);
    expect(levels).toEqual(levels.toSorted((one, other) => other - one));

    await visitor.getByRole("link", { name: "Clear filters" }).click();
    await expect(field(visitor, "Class")).toHaveValue("");
    await field(visitor, "Search by name").pressSequentially(name.toUpperCase());
    await expect(cards.filter({ hasNotText: name })).toHaveCount(0);
    await expect(cards.first()).toContainText(name);
    await expect(field(visitor, "Search by name")).toBeFocused();
  });
});
