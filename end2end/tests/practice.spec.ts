import { button, expect, heading, open, panel, section, test } from "../fixtures";
import { begin, castBar, frame, slot } from "../fixtures/fight";

test("a visitor tries a healer from the overview, and plays on with no network", async ({
  visitor,
  expectFailures,
}) => {
  expectFailures("network");
  const methods = new Set<string>();
  visitor.on("request", (request) => methods.add(request.method()));
  await open(visitor, "/");
  await visitor.getByRole("link", { name: "Try it" }).click();
  await expect(panel(visitor, "How to play")).toContainText("keep everyone standing");
  await visitor.context().setOffline(true);
  await button(visitor, "Begin").click();
  await expect(visitor.locator(".party-frames .ai")).toHaveCount(4);

  await frame(visitor, "Bren").hover();
  await visitor.keyboard.press("3");
  await expect(frame(visitor, "Bren")).toContainText("Glass Ward");
  await expect(slot(visitor, "Flare")).toHaveAttribute("style", /--waiting: ?0%/);
  await frame(visitor, "Corr").click({ button: "right" });
  await expect(castBar(visitor)).toHaveText("Flare");
  await visitor.keyboard.down("d");
  await expect(castBar(visitor)).toBeHidden();
  await expect(panel(visitor, "Target")).toContainText("Sexton Marl");
  await visitor.keyboard.up("d");
  await slot(visitor, "Vigil").hover();
  await expect(visitor.getByRole("tooltip")).toContainText("−40% damage taken");
  await expect(visitor.getByRole("alert")).toContainText("Be somewhere else.", { timeout: 20_000 });

  await visitor.keyboard.press("Escape");
  await button(visitor, "Report").click();
  await expect(visitor.getByRole("row", { name: /Glass Ward/ })).toBeVisible();
  await button(visitor, "Play again").click();
  await expect(panel(visitor, "Target")).not.toContainText("Sexton Marl");
  await visitor.keyboard.press("Escape");
  await button(visitor, "Leave").click();
  await expect(heading(visitor)).toHaveText("Practice");
  expect([...methods]).toEqual(["GET"]);
});

test("a key and a click can be bound, and they and the mute are remembered", async ({
  visitor,
}) => {
  await begin(visitor, "class=mossmender&boss=1");
  await visitor.keyboard.press("Escape");
  await button(visitor, "Wait here").last().click();
  await button(visitor, "Muted").click();
  await button(visitor, "Controls").click();
  await button(visitor, "Clear Slow Bloom").click();
  await button(visitor, "Add to Slow Bloom").click();
  await visitor.keyboard.press("Shift+G");
  await button(visitor, "Add to Poultice").click();
  await visitor.getByText("or click here").click({ button: "middle", modifiers: ["Alt"] });

  await visitor.reload();

  await expect(slot(visitor, "Slow Bloom")).toContainText("Shift+G");
  await expect(panel(visitor, "How to play")).toBeHidden();
  await visitor.keyboard.press("Shift+G");
  await expect(frame(visitor, "You")).toContainText("Slow Bloom");
  await expect(slot(visitor, "Poultice")).toHaveAttribute("style", /--waiting: ?0%/);
  await frame(visitor, "You").click({ button: "middle", modifiers: ["Alt"] });
  await expect(castBar(visitor)).toHaveText("Poultice");
  await visitor.keyboard.press("Escape");
  await expect(button(visitor, "Muted")).toHaveAttribute("aria-pressed", "true");
});

test("a gamepad chooses a friend, casts, walks and pauses", async ({ visitor }) => {
  await begin(visitor, "class=lanternkeeper&boss=1");
  const hold = (pressed: number[], axes = [0, 0]) =>
    visitor.evaluate(
      ({ pressed, axes }) => {
        const buttons = [...Array(16).keys()].map((key) => ({ pressed: pressed.includes(key) }));
        navigator.getGamepads = () => [null, { buttons, axes } as unknown as Gamepad];
      },
      { pressed, axes },
    );

  await hold([4]);
  await expect(frame(visitor, "Bren")).toHaveClass(/chosen/);
  await expect(slot(visitor, "Clear the Air")).toContainText("LT+A");
  await hold([0]);
  await expect(castBar(visitor)).toHaveText("Steady Flame");
  await hold([0, 1], [1, 0]);
  await expect(castBar(visitor)).toBeHidden({ timeout: 2_000 });
  await hold([9]);
  await expect(panel(visitor, "Paused")).toBeVisible();
});

test("the choices live in the URL, and a fight that cannot load says so", async ({
  admin,
  expectFailures,
}) => {
  expectFailures("network");
  await open(admin, "/");
  await section(admin, "Practice").click();
  for (const name of ["Bulwark", "The Last Kiln", "Master Celadon", "Heroic"]) {
    const choice = admin.getByRole("link", { name });
    await choice.click();
    await expect(choice).toHaveAttribute("aria-current", "true");
  }
  await expect(admin).toHaveURL(
    "/practice?dungeon=last-kiln&class=bulwark&boss=2&difficulty=heroic",
  );
  await expect(panel(admin, "What you bring")).toContainText("Lay Low");

  await admin.context().setOffline(true);
  await button(admin, "Play").click();
  await button(panel(admin, "The dungeon did not load"), "Leave").click();
  await admin.context().setOffline(false);
  await button(admin, "Play").click();

  await expect(panel(admin, "How to play")).toContainText("You lead.");
});
