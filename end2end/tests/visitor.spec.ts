import {
  button,
  expect,
  field,
  fill,
  heading,
  open,
  panel,
  section,
  test,
  tour,
} from "../fixtures";

test("visitors get every page and no control, even an admin in the preview", async ({
  admin,
  visitor,
  realm,
}) => {
  const { id } = await realm.someone();
  await realm.command("add_memory", { resident: id, text: "A private marker" });
  await open(admin, `/residents/${id}`);
  await expect(admin.getByText("A private marker")).toBeVisible();
  await admin.getByRole("link", { name: "Visitor preview" }).click();
  await expect(admin).toHaveURL("/visitor/");

  for (const [page, base] of [
    [visitor, ""],
    [admin, "/visitor"],
  ] as const) {
    await open(page, `${base}/residents/${id}`);
    expect(await page.content()).not.toContain("A private marker");
    await section(page, "Overview").click();
    await expect(panel(page, "Top stories")).toBeVisible();
    await tour(page, async () => {
      await expect(section(page, "Events")).toHaveAttribute("href", `${base}/events`);
      const controls = page.locator("button:not(.zoom *, .filters *), form[method=post]");
      // Practice is played in the browser, and writes nothing.
      await expect(controls.filter({ hasNotText: /^Play$/ })).toHaveCount(0);
      expect(await page.content()).not.toMatch(/Staff only|Admins only|Settings|Maren</);
    });
    await section(page, "Residents").click();
    await fill(page, { Faction: "Tidebound" });
    await expect(page).toHaveURL(`${base}/residents?faction=tidebound`);
    await expect(page.locator(".results")).toContainText("25 residents");
  }
});

test("the visitor edition reads and filters without JavaScript", async ({ newPage, realm }) => {
  const page = await newPage({ javaScriptEnabled: false });
  const { name } = await realm.someone();
  for (const base of [realm.visitor, `${realm.dashboard}/visitor`]) {
    await page.goto(`${base}/`);
    await expect(page.locator(".story").first()).toBeVisible();
    await expect(page.locator(".pin").first()).toBeVisible();
    await expect(page.getByText("Live", { exact: true })).toBeHidden();

    await section(page, "Residents").click();
    await field(page, "Search by name").fill(name);
    await button(page, "Apply").click();
    await expect(page.locator(".resident").filter({ hasNotText: name })).toHaveCount(0);
    await page.getByRole("link", { name, exact: true }).click();
    await expect(heading(page)).toHaveText(name);
    await expect(panel(page, "History").locator(".entry").first()).toBeVisible();

    await section(page, "Events").click();
    await page.getByRole("link", { name: "Quests" }).click();
    await expect(page).toHaveURL(`${base}/events?kind=quest`);
    await expect(page.locator(".seal").first()).toHaveAccessibleName("Quests");
  }
});

test("hiding a section, or the whole edition, takes effect on open pages", async ({
  admin,
  visitor,
  expectFailures,
}) => {
  const overview = await visitor.context().newPage();
  await open(overview, "/");
  await open(visitor, "/residents");
  await open(admin, "/settings");
  const setShown = async (name: string, isShown: boolean) => {
    await admin.getByRole("checkbox", { name }).setChecked(isShown);
    await button(admin, "Save sections").click();
  };

  expectFailures(404);
  await setShown("Residents", false);
  await expect(heading(visitor)).toHaveText("Not on show");
  await expect(visitor.locator(".resident")).toHaveCount(0);
  for (const page of [visitor, overview]) await expect(section(page, "Residents")).toBeHidden();
  await expect(overview.locator(".story .name").first()).toBeVisible();
  await expect(overview.locator("a[href*='/residents']")).toHaveCount(0);

  await setShown("Residents", true);
  await expect(heading(visitor)).toHaveText("Residents", { timeout: 20_000 });

  const edition = admin.getByRole("switch", { name: "Open to visitors" });
  await edition.click();
  for (const page of [visitor, overview]) {
    await expect(heading(page)).toHaveText("Not on show");
    await expect(page.getByRole("navigation", { name: "Sections" })).toHaveCount(0);
  }
  await visitor.reload();
  await expect(heading(visitor)).toHaveText("Not on show");
  await edition.click();
  await expect(heading(visitor)).toHaveText("Residents", { timeout: 20_000 });
  await expect(panel(overview, "Top stories")).toBeVisible({ timeout: 20_000 });
});
