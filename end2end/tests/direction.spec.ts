import { button, expect, field, fill, open, panel, submit, test } from "../fixtures";
import { expectNoSeriousViolation } from "../fixtures/violations";

test("a direction is previewed, started, published to visitors and undone", async ({
  admin,
  visitor,
}) => {
  const brief = "The eels have stopped <i>singing</i>.";
  await open(visitor, "/");
  await open(admin, "/director");
  await fill(admin, {
    Experience: "A festival",
    Zone: "Sedgelight Fen",
    Brief: brief,
    Residents: "3",
  });
  await button(admin, "Preview").click();
  const direction = panel(admin, "A festival in Sedgelight Fen");
  await expect(direction.locator(".noted")).toHaveCount(3);
  await expectNoSeriousViolation(admin, "a preview");
  const name = await direction.locator(".noted .name").first().innerText();

  await button(direction, "Start").click();
  await button(direction, "Undo").waitFor();
  await expect(panel(visitor, "Under way")).toHaveCount(0);
  await button(direction, "Publish the brief").click();
  await expect(panel(visitor, "Under way")).toContainText(brief);
  await panel(visitor, "Under way").getByRole("link", { name }).click();
  await expect(visitor.locator(".portrait .goal")).toContainText(brief);

  await button(direction, "Undo").click();
  await expect(direction).toContainText("Undone");
  await expect(visitor.locator(".portrait .goal")).not.toContainText(brief);
});

test("the planner shows a plan before it moves anyone, and then keeps to its caps", async ({
  admin,
  visitor,
  expectFailures,
}) => {
  expectFailures(422);
  const plan = panel(admin, "Last plan");
  await open(admin, "/population");
  await button(admin, "Plan now").click();
  await expect(plan).toContainText(/Moves nobody.*Someone asked for it.*A hero/);
  await button(admin, "Edit: Sedgelight Fen").click();
  await fill(admin.getByRole("dialog"), { Target: "900" });
  await button(admin.getByRole("dialog"), "Save").click();
  await expect(admin.getByRole("dialog")).toContainText("The target must be from 0 to 100.");
  await submit(admin, "Save", { Target: "30" });
  await expect(plan).toContainText("To Sedgelight Fen, which is short of its target");

  await field(admin, "Realm cap").fill("44");
  await button(admin, "Save caps").click();
  await plan.getByText("Benched: the realm is at its cap").click();
  await expect(plan.locator("details[open] .person")).toHaveCount(6);
  await expectNoSeriousViolation(admin, "a plan");
  await open(visitor, "/residents?presence=away");
  for (const away of [6, 0]) {
    await admin.getByRole("switch", { name: "Carry plans out" }).click();
    await expect(visitor.locator(".resident")).toHaveCount(away);
  }
});

test("a home is made, given to a resident and removed", async ({ admin, realm }) => {
  const { name } = await realm.someone();
  await open(admin, "/homes");
  await button(admin, "New home").click();
  await submit(admin, "Save", {
    Name: "Eel House",
    Zone: "Sedgelight Fen",
    Kind: "Inn",
    Capacity: "2",
  });
  await button(admin, "Add someone: Eel House").click();
  await field(admin, "Owns it").check();
  await submit(admin, "Save", { Resident: name });
  await expect(admin.locator(".card")).toContainText(new RegExp(`1 of 2 beds taken.*${name}Owner`));
  await expectNoSeriousViolation(admin, "a home");

  await admin.getByRole("link", { name }).click();
  await expect(panel(admin, "Their lot")).toContainText("Eel House");
  await admin.goBack();
  await button(admin, "Remove: Eel House").click();
  await submit(admin, "Remove");
  await expect(admin.getByText("There are no homes yet.")).toBeVisible();
});

test.describe("with time sped up", () => {
  test.use({ founding: { speed: 600 } });

  test("once death is permanent, visitors see memorials, and a warded resident is listed", async ({
    admin,
    visitor,
  }) => {
    await open(admin, "/residents/1");
    await button(admin, "Ward").click();
    await submit(admin, "Save", { Ward: "Health floor", "Health floor": "40" });
    await open(visitor, "/memorials");
    await expect(visitor.getByText("No stone has been raised.")).toBeVisible();

    await open(admin, "/memorials");
    await expect(panel(admin, "Warded")).toContainText("Health floor of 40%");
    await fill(admin, { "Deaths in a hundred falls": "100" });
    await button(admin, "Save").click();
    for (const name of ["Only verified deaths", "Permanent death"]) {
      await admin.getByRole("switch", { name }).click();
    }
    await submit(admin, "Turn on");

    const stone = visitor.locator(".stone").last();
    await expect(stone).toContainText(/Slain by .* in .*In their place came/, { timeout: 60_000 });
    await admin.getByRole("switch", { name: "Permanent death" }).click();
    await expect(panel(visitor, "Hardcore")).toHaveCount(0);
    await expectNoSeriousViolation(visitor, "memorials");
  });
});
