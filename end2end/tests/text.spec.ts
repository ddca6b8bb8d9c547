import { button, expect, field, heading, hydrated, open, submit, test } from "../fixtures";

const NAME = "O'Neil";
const GOAL = `</textarea><script>console.error("ran")</script> & "more"`;

test("a name with an apostrophe and a goal that looks like markup show as typed", async ({
  admin,
  visitor,
}) => {
  await open(admin, "/residents");
  await button(admin, "New resident").click();
  await submit(admin, "Create resident", { Name: NAME, Goal: GOAL });
  await expect(heading(admin)).toHaveText(NAME);

  for (const page of [admin, visitor]) {
    await open(page, `/residents?q=${encodeURIComponent(NAME)}`);
    await expect(field(page, "Search by name")).toHaveValue(NAME);
    await page.getByRole("link", { name: NAME }).click();
    await expect(page.locator(".goal q")).toHaveText(GOAL);

    await page.reload();
    await hydrated(page);
    await expect(page).toHaveTitle(new RegExp(`^${NAME} · `));
    await expect(page.locator(".goal q")).toHaveText(GOAL);
    await expect(page.locator(".pin-card b", { hasText: NAME })).toHaveText(NAME);
    await expect(page.locator(".entry .name", { hasText: NAME }).first()).toHaveText(NAME);
    expect(await page.locator("meta[property='og:description']").getAttribute("content")).toContain(
      GOAL,
    );
  }

  await button(admin, "Edit").click();
  await expect(field(admin, "Name")).toHaveValue(NAME);
  await expect(field(admin, "Goal")).toHaveValue(GOAL);
  await open(admin, "/audit");
  await expect(admin.getByRole("list", { name: "Audit log" })).toContainText(NAME);
});

test("the realm's description comes back into its form as typed", async ({ admin, realm }) => {
  await realm.command("set_realm_profile", { description: GOAL });
  await open(admin, "/settings");
  await expect(field(admin, "Description")).toHaveValue(GOAL);
});
