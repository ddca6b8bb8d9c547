import { button, expect, field, fill, open, panel, submit, test } from "../fixtures";

test("a recipe is created, edited, and applied to those who have it", async ({ admin, realm }) => {
  const { id } = await realm.someone();
  const card = admin.locator(".recipe", { hasText: "Beachcomber" });
  await open(admin, "/recipes");
  await button(admin, "New recipe").click();
  await admin.getByRole("checkbox", { name: "Trade" }).uncheck();
  await submit(admin, "Create recipe", {
    Name: "Beachcomber",
    Tags: "patient, salty",
    Curiosity: "90",
  });
  await expect(card.getByRole("meter", { name: "Curiosity" })).toHaveAttribute(
    "aria-valuenow",
    "90",
  );
  await expect(card).toContainText("salty");
  await expect(card).toContainText("Never: Trade");

  await open(admin, `/residents/${id}`);
  await button(admin, "Edit").click();
  await submit(admin, "Save", { Recipe: "Beachcomber" });
  await open(admin, "/recipes");
  await button(card, "Edit").click();
  await submit(admin, "Save", { Description: "Walks the tideline." });
  await expect(card).toContainText("Version 2");
  await expect(card).toContainText("1 on an earlier version");

  await button(card, "Update residents").click();
  await submit(admin, "Update residents");
  await expect(card).not.toContainText("earlier version");
  await open(admin, `/residents/${id}`);
  await expect(panel(admin, "Personality")).toContainText("Beachcomber, version 2");
});

test("the second of two admins to save a recipe gets a conflict, and keeps their text", async ({
  admin,
  signedIn,
  expectFailures,
}) => {
  const second = await signedIn("Tobren", "admin");
  for (const page of [admin, second]) {
    await open(page, "/recipes");
    await button(page.locator(".recipe").first(), "Edit").click();
  }
  const dialog = second.getByRole("dialog");
  await fill(dialog, { Description: "The second admin's words." });
  await submit(admin, "Save", { Description: "The first admin's words." });
  await expect(second.locator(".recipe").first()).toContainText("The first admin's words.");

  expectFailures(409);
  await button(dialog, "Save").click();
  await expect(dialog.getByRole("alert")).toContainText("Someone else saved this recipe first");
  await expect(field(dialog, "Description")).toHaveValue("The second admin's words.");
  await expect(panel(second, "Their version")).toContainText("The first admin's words.");

  await submit(second, "Save");
  await expect(admin.locator(".recipe").first()).toContainText("The second admin's words.");
  await expect(admin.locator(".recipe").first()).toContainText("Version 3");
});
