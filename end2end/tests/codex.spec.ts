import { expect, heading, open, panel, section, test } from "../fixtures";

test("a visitor reads a class at two levels, without a page load", async ({ visitor }) => {
  await open(visitor, "/");
  await section(visitor, "Codex").click();
  await expect(visitor.locator(".callings > li")).toHaveCount(8);
  await visitor.getByRole("link", { name: "Lanternkeeper" }).click();
  await expect(visitor).toHaveTitle(/^Lanternkeeper · /);
  const ability = (name: string) =>
    visitor.locator(".ability").filter({ has: visitor.locator("b", { hasText: name }) });
  await expect(ability("Steady Flame")).toContainText("Rank 3 of 3");
  const atThirty = await ability("Steady Flame").getByText("Heals a friend for").innerText();

  const first = visitor.getByRole("navigation", { name: "Level" }).getByText("1", { exact: true });
  await first.click();

  await expect(visitor).toHaveURL("/codex/classes/lanternkeeper?level=1");
  await expect(ability("Steady Flame")).toContainText("Rank 1 of 3, the next at level 12");
  await expect(ability("Steady Flame")).not.toContainText(atThirty);
  await expect(ability("Relight")).toContainText("Learned at level 4");
  await expect(first).toBeFocused();
});

test("a player finds what a boss asks for, and what heroic adds", async ({ signedIn }) => {
  const player = await signedIn("Tam", "player");
  await open(player, "/codex");
  await player.getByRole("link", { name: "The Drowned Bell" }).click();
  await expect(player.getByRole("img", { name: "A plan of The Drowned Bell" })).toContainText(
    "Belfry",
  );
  const boss = panel(player, "Sexton Marl");
  await expect(boss).toContainText("Be somewhere else.");
  await expect(boss).not.toContainText("Churchyard Cough");

  await player.getByRole("link", { name: "Heroic" }).click();

  await expect(boss).toContainText("Churchyard Cough");
  await player.getByRole("link", { name: "The whole codex" }).click();
  await expect(heading(player)).toHaveText("Codex");
});

test("the codex needs no JavaScript, and the owner can hide it", async ({
  newPage,
  realm,
  expectFailures,
}) => {
  expectFailures(404);
  const plain = await newPage({ baseURL: realm.visitor, javaScriptEnabled: false });
  await plain.goto("/codex/dungeons/last-kiln?difficulty=heroic");
  await expect(panel(plain, "The Unfired King")).toContainText("Weight of the Crown");
  expect((await plain.goto("/codex/dungeons/nowhere"))?.status()).toBe(404);

  await realm.command("set_visitor_edition", { hidden_sections: ["codex"] });

  expect((await plain.goto("/codex/classes/bulwark"))?.status()).toBe(404);
  await expect(section(plain, "Codex")).toHaveCount(0);
});
