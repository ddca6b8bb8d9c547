import { mkdir, readFile, writeFile } from "node:fs/promises";
import path from "node:path";

import type { Locator, Page } from "@playwright/test";

import { button, expect, field, fill, heading, open, panel, section, submit } from "../fixtures";
import { begin, frame, slot } from "../fixtures/fight";
import { choose, launch, running, test } from "../fixtures/play";
import { PASSWORD, Realm } from "../fixtures/realm";
import { nginx } from "../fixtures/servers";
import { expectNoSeriousViolation } from "../fixtures/violations";

const CELLAR = path.join(import.meta.dirname, "../../docs/examples/salt-cellar");

function row(page: Page, name: string): Locator {
  return panel(page, "Parts").getByRole("listitem").filter({ hasText: name });
}

async function press(page: Page, within: Page | Locator, name: string, values = {}): Promise<void> {
  await button(within, name).click();
  await submit(page, "Go ahead", values);
}

test.use({ founding: { residents: 8, "fight-pace": 4 } });

test("one realm shares a dungeon and a recipe, and another adds and plays both with no restart", async ({
  // First, so that the other realm outlives the pages that follow it.
  running: until,
  admin,
  newPage,
  player,
}) => {
  test.slow();
  const giver = await Realm.found({ residents: 2 });
  await until(Promise.resolve({ url: giver.dashboard, stop: () => giver.remove() }));
  await giver.addAccount("Orla", "admin");
  await giver.command("create_recipe", {
    name: "Night <b>Owl</b>",
    description: "Up at all hours.",
  });
  const owner = await newPage({ baseURL: giver.dashboard });
  const data = { name: "Orla", password: PASSWORD };
  await expect(await owner.request.post("/fn/sign-in", { data })).toBeOK();
  await open(owner, "/");
  await section(owner, "Parts").click();
  const files = ["part.json", "content.toml"].map((name) => path.join(CELLAR, name));
  await owner.locator("input[type=file]").setInputFiles(files);
  await press(owner, row(owner, "The Salt Cellar"), "Share");
  await press(owner, owner, "Copy a piece", { Piece: "Recipe: Night <b>Owl</b>", Id: "owl" });
  await press(owner, row(owner, "Night"), "Share", {
    "Licence (SPDX, such as CC-BY-4.0)": "CC-BY-4.0",
    Credit: "Owl Hollow",
  });
  await expect(row(owner, "Shared")).toHaveCount(2);

  await open(owner, "/visitor/");
  await expect(section(owner, "Parts")).toHaveAttribute("href", `${giver.visitor}/parts/`);
  await owner.getByRole("link", { name: "Dashboard" }).click();
  await expect(section(owner, "Settings")).toBeVisible();

  const gallery = await newPage({ baseURL: giver.visitor });
  await open(gallery, "/");
  await section(gallery, "Parts").click();
  const lines = field(gallery, "The line that adds it");
  await expect(lines).toHaveCount(2);
  await expectNoSeriousViolation(gallery, "the gallery");
  await open(admin, "/library");
  for (const line of await lines.all()) {
    await press(admin, admin, "Add a part", { Address: await line.inputValue() });
  }
  await expect(row(admin, "Added")).toHaveCount(2);
  await expectNoSeriousViolation(admin, "the admin's parts");
  await admin.getByRole("link", { name: "Credits" }).click();
  await expect(panel(admin, "Parts from other realms")).toContainText(
    /Night <b>Owl<\/b>.*CC-BY-4.0.*By Owl Hollow.*The Salt Cellar.*CC0-1.0/,
  );
  await expectNoSeriousViolation(admin, "the credits");

  await section(admin, "Residents").click();
  await button(admin, "New resident").click();
  await submit(admin, "Create resident", { Name: "Ila", Recipe: "Night <b>Owl</b>" });
  await open(admin, "/residents/9");
  await expect(panel(admin, "Personality")).toContainText("Up at all hours.");

  const wren = await player({ name: "Wren", class: "wayhunter" });
  await wren.getByRole("button", { name: /The Salt Cellar/ }).click();
  await choose(wren, "Fight", "Old Brine");
  await choose(wren, "Room", "Beginner");
  await launch(wren);
  await running(wren, "1 player");
  await open(admin, "/library");
  await press(admin, row(admin, "The Salt Cellar"), "Remove");
  await expect(panel(wren, "Report")).toBeVisible({ timeout: 150_000 });
  await expect(wren.getByRole("main")).toContainText("Won");
});

test("a part is written and edited on the page, and a fault names its line", async ({
  admin,
  expectFailures,
}) => {
  expectFailures(422);
  const content = await readFile(path.join(CELLAR, "content.toml"), "utf8");
  await open(admin, "/library");
  await button(admin, "Write a part").click();
  const dialog = admin.getByRole("dialog");
  await fill(dialog, { Name: "Cellar", Content: content.replace("pew-crab", "pew-cab") });
  await button(dialog, "Go ahead").click();
  await expect(dialog).toContainText("line 14: there is no creature called `pew-cab`");
  await submit(admin, "Go ahead", { Content: content });

  await row(admin, "Cellar").getByRole("link").click();
  await expect(panel(admin, "Files")).toContainText("content.toml");
  await button(admin, "Edit").click();
  await expect(field(dialog, "Content")).toHaveValue(content);
  await submit(admin, "Go ahead", { Content: content.replace("The Salt", "The Root") });
  await expect(row(admin, "Cellar")).toContainText("cellar 1.0.1");
  await section(admin, "Codex").click();
  await admin.getByRole("link", { name: "The Root Cellar" }).click();
  await expect(heading(admin)).toHaveText("The Root Cellar");
});

test("a preview runs in a sandbox, at a usable height on a phone, and opens in its own tab", async ({
  newPage,
  realm,
}) => {
  const manifest = {
    ...(JSON.parse(await readFile(path.join(CELLAR, "part.json"), "utf8")) as object),
    share: true,
    preview: { page: "preview/index.html", aspect: "3:1" },
  };
  const html = "<title>Lamp</title><body><script>document.write(`Origin: ${origin}`)</script>";
  const files = Object.entries({
    "part.json": JSON.stringify(manifest),
    "preview/index.html": html,
  });
  await realm.command("pack_part", {
    files: files.map(([name, text]) => ({ path: name, data: btoa(text) })),
  });
  const phone = await newPage({ baseURL: realm.visitor, viewport: { width: 390, height: 844 } });
  await open(phone, "/parts/");
  await phone.getByRole("link", { name: "The Salt Cellar" }).click();

  const preview = phone.locator("iframe");
  await expect(preview.contentFrame().locator("body")).toContainText("Origin: null");
  const box = await preview.boundingBox();
  expect(box?.height).toBeGreaterThanOrEqual(320);
  expect(box?.width).toBeLessThanOrEqual(390);
  const opening = phone.context().waitForEvent("page");
  await phone.getByRole("link", { name: "Open the preview in its own tab" }).click();
  await expect((await opening).locator("body")).toContainText("Origin: null");
});

/** With one record, given as its fields that are not 0. */
function dbc(fields: number, record: Record<number, number>, strings = "\0"): Buffer {
  const words = Uint32Array.from({ length: fields }, (_, field) => record[field] ?? 0);
  const header = Uint32Array.of(1, fields, fields * 4, strings.length);
  const data = [header, words].map((part) => Buffer.from(part.buffer));
  return Buffer.concat([Buffer.from("WDBC"), ...data, Buffer.from(strings)]);
}

test("a spell is imported from the page, and cast in a fight", async ({ admin }, testInfo) => {
  const folder = testInfo.outputPath("dbc");
  const overTime = { 40: 3, 71: 6, 80: 6, 86: 21, 95: 8, 98: 2000 };
  const spell = dbc(234, { 0: 7, 136: 1, ...overTime, 72: 5 }, "\0Slow Mending\0");
  await mkdir(folder, { recursive: true });
  await writeFile(path.join(folder, "Spell.dbc"), spell);
  for (const name of ["CastTimes", "Duration", "Radius", "Range"]) {
    await writeFile(path.join(folder, `Spell${name}.dbc`), dbc(5, { 0: 3, 1: 30_000 }));
  }
  await open(admin, "/library");
  await button(admin, "Import spells").click();
  const dialog = admin.getByRole("dialog");
  await fill(dialog, {
    "Folder of Spell.dbc": folder,
    "Spell ids": "7",
    "Teach them to": "Wayhunter",
  });
  await button(dialog, "Go ahead").click();
  await expect(dialog).toContainText(/For the Wayhunter: Slow Mending.*effect 2 is left out/);

  await begin(admin, "class=wayhunter&boss=1");
  await slot(admin, "Slow Mending").click();
  await expect(frame(admin, "You")).toContainText("Slow Mending");
});

test("a part is added over HTTPS, but only from a site whose certificate is trusted", async ({
  running: until,
  realm,
  newPage,
}) => {
  const giver = await Realm.found({ residents: 2 });
  await until(Promise.resolve({ url: giver.dashboard, stop: () => giver.remove() }));
  await giver.command("copy_to_part", { piece: "affix/squall" });
  await giver.command("share_part", { part: "squall" });
  const proxy = await nginx(`${giver.visitor}/`);
  const address = `${await until(Promise.resolve(proxy))}/realm/squall`;
  await expect(realm.command("add_part", { address })).rejects.toThrow(/check its certificate/);

  await realm.kill();
  await realm.start({}, { SSL_CERT_FILE: proxy.certificate });
  await realm.command("add_part", { address });

  const visitor = await newPage({ baseURL: realm.visitor });
  await open(visitor, "/credits");
  await expect(panel(visitor, "Parts from other realms")).toContainText(address);
});
