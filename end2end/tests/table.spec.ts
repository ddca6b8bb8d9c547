import { readFile } from "node:fs/promises";

import type { Page } from "@playwright/test";

import { button, expect, field, fill, open, panel, PASSWORD, submit } from "../fixtures";
import { give, test } from "../fixtures/play";
import { creature, drag, take, timeline, use } from "../fixtures/table";
import { expectNoSeriousViolation } from "../fixtures/violations";

async function replay(page: Page): Promise<string> {
  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "Replay" }).click();
  return readFile(await (await download).path(), "utf8");
}

async function say(page: Page, text: string): Promise<void> {
  await field(page, "Say").fill(text);
  await field(page, "Say").press("Enter");
}

function file(name: string, contents: unknown) {
  const text = `\ufeff${JSON.stringify(contents, null, 1).replaceAll("\n", "\r\n")}`;
  return { name, mimeType: "application/json", buffer: Buffer.from(text) };
}

test("a GM, a player and a spectator play an ambush, and each sees only their share", async ({
  signedIn,
  player,
  realm,
  expectFailures,
}) => {
  test.slow();
  const gm = await signedIn("Gale", "gm");
  const wren = await player({ name: "Wren", class: "bulwark" });
  const osk = await player({ name: "Osk", class: "bulwark" });
  await open(gm, "/tables");
  await button(gm, "New table").click();
  await submit(gm, "Go ahead", { Name: "The <b>Ford</b>" });
  await gm.getByRole("link", { name: "The <b>Ford</b>" }).click();
  await use(gm, "Invite", { fields: { "Their character or account": "wren" } });
  await use(gm, "Invite", { fields: { "Their character or account": "Osk", As: "Spectator" } });
  await button(gm, "Wall").click();
  await drag(gm, [12, 0], [12, 13]);
  await use(gm, "Door", { square: [12, 7] });
  await button(gm, "Fog").click();
  await drag(gm, [13, 0], [19, 13]);
  const add = (Sheet: string, square: [number, number], ticks: string[]) =>
    use(gm, "Add creatures", { fields: { Sheet }, ticks, square });
  await add("Toll Imp (Small fey, challenge 1/8)", [7, 7], ["Hidden"]);
  await add("Kiln Brute (Large construct, challenge 3)", [16, 3], []);
  for (const page of [wren, osk]) await open(page, "/tables/1");
  await use(wren, "Bring a character", {
    fields: { Sheet: "Shield-bearer (Medium fighter, level 3)" },
  });
  await drag(wren, [7, 7]);
  await drag(wren, [6, 7]);
  await take(gm, "Shield-bearer");
  await use(gm, "Surprise");
  await use(gm, "Begin combat");
  await say(gm, "/secret d20");

  await expect(wren.getByText("Round 1. It is your turn")).toBeVisible();
  await use(wren, "End turn");
  await expect(osk.getByText("Round 2. Shield-bearer has the turn.")).toBeVisible();
  for (const page of [wren, osk]) {
    expect((await page.content()) + (await replay(page))).not.toMatch(/Toll Imp|Kiln|in secret/);
    const numbers = (await timeline(page).locator(".number").allInnerTexts()).reverse();
    expect(numbers).toEqual(numbers.map((_, index) => String(index + 1)));
  }

  await take(gm, "Toll Imp");
  await use(gm, "Coin Knife", { targets: ["Shield-bearer"] });
  await expect(timeline(wren)).toContainText(/Toll Imp attacks .*with advantage: \d+/);
  await expect(creature(wren, "Shield-bearer")).toContainText("/28");
  await expect(creature(wren, "Toll Imp")).not.toContainText("/6");
  await use(gm, "Hide");
  await expect(osk.locator(".token")).toHaveCount(1);
  await expect(gm.locator('.token.veiled[data-name="Toll Imp"]')).toHaveCSS("clip-path", "none");
  await use(gm, "Reveal");
  await expect(osk.locator(".token")).toHaveCount(2);
  await expectNoSeriousViolation(gm, "a GM's table");
  await expectNoSeriousViolation(wren, "a player's table");

  expectFailures("network");
  await realm.kill();
  await realm.start();
  await take(gm, "Shield-bearer");
  await use(gm, "Set hit points", { fields: { Temporary: "500" } });
  await take(gm, "Toll Imp");
  await use(gm, "Let it play itself");
  while (!(await creature(wren, "Toll Imp").innerText()).includes("Dead")) {
    await use(wren, "Longsword", { targets: ["Toll Imp"] });
    await use(wren, "End turn");
  }
  await use(gm, "End combat");

  await expect(timeline(osk)).toContainText(/Combat ends.*Toll Imp dies.*takes damage/);
  const [all, own, watched] = [await replay(gm), await replay(wren), await replay(osk)];
  expect(all).toMatch(/Kiln Brute.*in secret/);
  expect(own).toMatch(/takes \d+ slashing damage.*Toll Imp dies/);
  expect(own + watched).not.toMatch(/Kiln|in secret|,6\],"i/);
  expect(watched).not.toMatch(/"hit_points":\[|takes \d|: \d+/);
  await expect(panel(osk, "Your creature")).toBeHidden();
});

test("every action has a control that the server carries out", async ({ admin: gm, player }) => {
  test.slow();
  const wren = await player({ name: "Wren", class: "bulwark" });
  const hit = { reach: 5, attack: 9, damage: [{ dice: "1", kind: "fire" }] };
  const blades = ["Sword", "Knife"].map((name) => ({ name, ...hit, light: true }));
  const skills = { athletics: 40, medicine: 40 };
  const spells = { spells: ["Bless", "Magic Missile", "Shatter"], slots: [9, 9] };
  const breath = { area: { shape: "cone", feet: 15 }, save: { ability: "wisdom", dc: 5 } };
  const powers = [
    { name: "Claw", ...hit },
    { name: "Breath", ...breath, recharge: 5 },
    { name: "Glare", cost: "legendary", text: "It stares." },
  ];
  for (const command of [
    { type: "create_table", name: "Drill" },
    {
      type: "save_sheet",
      sheet: { name: "Ila", level: 3, hit_points: 99, powers: blades, skills, ...spells },
    },
    {
      type: "save_sheet",
      sheet: { name: "Orc", hit_points: 999, powers, legendary_actions: 3, attacks: 2 },
    },
    { type: "invite_to_table", table: 1, name: "Wren" },
    { type: "add_to_table", table: 1, sheet: "1", player: 2, square: [5, 5] },
    { type: "add_to_table", table: 1, sheet: "2", square: [6, 5] },
    { type: "add_to_table", table: 1, sheet: "lamp-priest", square: [5, 6] },
  ]) {
    await give(gm, command);
  }
  for (const page of [gm, wren]) await open(page, "/tables/1");
  const told = (words: string | RegExp) => expect(timeline(gm)).toContainText(words);
  const does = async (page: Page, label: string, words: string, how = {}) => {
    await use(page, label, how);
    await told(words);
  };
  const afresh = async (label: string, words: string, how = {}) => {
    await use(gm, "Give back its actions");
    await does(wren, label, words, how);
  };
  const [orc, confirm] = [{ targets: ["Orc"] }, { fields: {} }];

  await does(gm, "Begin combat", "Ila rolls initiative");
  for (const [name, Initiative] of Object.entries({ "Lamp Priest": "-3", Orc: "-2", Ila: "-1" })) {
    await take(gm, name);
    await does(gm, "Set initiative", `${name} now has`, { fields: { Initiative } });
  }
  while (!(await gm.locator(".lede").innerText()).includes("Ila has")) {
    await take(gm, await gm.locator(".turn-order [aria-current] button").innerText());
    await use(gm, "End turn");
  }
  await take(gm, "Ila");
  await does(wren, "Sword", "with Sword", orc);
  await does(wren, "Off hand: Knife", "Knife in the off hand", orc);
  await does(wren, "Move", "Orc takes an opportunity attack", { square: [4, 5] });
  await drag(wren, [5, 5]);
  await afresh("Dash", "Ila dashes");
  await afresh("Dodge", "Ila dodges");
  await afresh("Disengage", "Ila disengages");
  await afresh("Help against", "distracts Orc", orc);
  await afresh("Grapple", "Orc is grappled", orc);
  await does(wren, "Let go", "Orc is no longer grappled");
  await afresh("Shove prone", "Orc is prone", orc);
  await afresh("Shove away", "Orc is pushed back", orc);
  await does(wren, "Drop prone", "Ila is prone");
  await does(wren, "Stand up", "Ila stands up");
  await does(gm, "Add a condition", "Ila is grappled", { fields: { Condition: "Grappled" } });
  await afresh("Escape", "Ila is no longer grappled");
  await afresh("Magic Missile", "force damage", {
    fields: { Slot: "Level 2" },
    targets: ["Orc", "Orc", "Orc", "Orc"],
  });
  await afresh("Shatter", "Orc makes a Constitution save", { square: [9, 5] });
  await use(gm, "Give back its actions");
  await use(wren, "Bless", { ...confirm, targets: ["Ila"] });
  await does(wren, "No more targets", "Ila is blessed");
  await does(wren, "End concentration", "Ila is no longer blessed");
  await does(gm, "Grant inspiration", "gains inspiration");
  await use(wren, "Use inspiration", { fields: { "On the next": "Check" } });
  await does(wren, "Skill check", "Stealth check, with advantage", {
    fields: { Skill: "Stealth" },
  });
  await does(wren, "Ability check", "a Strength check", confirm);
  await does(wren, "Save", "a Charisma save", { fields: { Ability: "Charisma" } });
  await does(wren, "Forgo opportunity attacks", "lets enemies leave");
  await afresh("Delay", "Ila delays");
  await does(wren, "Resume", "Ila will act next");

  await take(gm, "Orc");
  await does(gm, "Place", "moved by the GM", { square: [6, 5] });
  await use(gm, "Claw", { targets: ["Ila"] });
  await does(gm, "Claw", "Orc attacks Lamp Priest", { targets: ["Lamp Priest"] });
  await use(gm, "Give back its actions");
  await does(gm, "Breath", "Ila makes a Wisdom save", { square: [2, 5] });
  await does(gm, "End turn", "Ila has the turn");
  await take(gm, "Orc");
  await does(gm, "Glare", "It stares.");
  await take(gm, "Lamp Priest");
  await does(gm, "Set hit points", "falls unconscious", { fields: { "Hit points": "0" } });
  await does(wren, "Stabilise", "Lamp Priest is stable", { targets: ["Lamp Priest"] });
  await does(gm, "Damage", "takes 1 bludgeoning", { fields: { "Amount or dice": "1" } });
  await take(gm, "Ila");
  await afresh("Ready", "it blinks", { fields: { "Trigger, and what you will do": "it blinks" } });
  await expect(panel(wren, "Your creature")).toContainText("it blinks");
  await does(wren, "End turn", "Lamp Priest has the turn");
  await does(gm, "Its trigger has come", "may take the readied action");
  await use(wren, "Knife", orc);
  await expect(panel(wren, "Your creature")).toContainText(/Reaction\s*Spent/);
  await take(gm, "Lamp Priest");
  await does(gm, "Death save", "makes a death save");
  await does(gm, "End combat", "Combat ends");
  await does(gm, "Short rest", "a short rest");
  await does(wren, "Spend a hit die", "Ila spends a hit die");
  await does(gm, "Long rest", "a long rest");
  await use(gm, "Door", { square: [4, 5] });
  await does(wren, "Open or shut a door", "A door opens", { square: [4, 5] });

  await say(wren, "/roll 2d6+3");
  await told(/Wren rolls 2d6\+3: \d+/);
  await expect(panel(gm, "Spotlight")).toContainText("100% of the talk");
  await button(wren, "Safety card").click();
  await expect(gm.getByText("The safety card is up.")).toBeVisible();
  await expect(timeline(gm)).not.toContainText("rolls 2d6");
  await use(gm, "Resume play");
  const line = timeline(gm).getByRole("listitem").filter({ hasText: "Combat ends" });
  await line.getByRole("button").click();
  await submit(gm, "Rewind");
  await expect(wren.locator(".lede")).toContainText("Round");
  await button(wren, "Ruler").click();
  await wren.locator(".squares").press("Enter");
  for (const key of ["ArrowRight", "ArrowRight", "ArrowDown"]) await wren.keyboard.press(key);
  await expect(wren.locator(".measure")).toContainText(": 10 ft");
});

test("a GM edits, imports and builds, and then runs their table from the play listener", async ({
  signedIn,
  newPage,
  realm,
  expectFailures,
}) => {
  expectFailures(422);
  const gm = await signedIn("Gale", "gm");
  await give(gm, { type: "create_table", name: "Friday" });
  await open(gm, "/bestiary");
  await field(gm, "Name, kind or challenge").fill("undead");
  await expect(panel(gm, "Sheet")).toContainText("Drowned Ringer");
  await expectNoSeriousViolation(gm, "the bestiary");
  await button(gm, "Copy").click();
  const dialog = gm.getByRole("dialog");
  await fill(dialog, { Name: "Bell Warden", "Hit points": "0" });
  await button(dialog, "Add a power").click();
  await fill(dialog.locator("details[open]"), {
    "Its name": "Rope",
    "Bonus to hit": "3",
    Reach: "15",
    Damage: "1d4+1",
    "Damage type": "Slashing",
  });
  await button(dialog, "Save").click();
  await expect(dialog).toContainText("`hit_points` must be from 1 to 9999.");
  await expectNoSeriousViolation(gm, "the sheet editor");
  await submit(gm, "Save", { "Hit points": "60" });
  await expect(panel(gm, "Sheet")).toContainText(/Bell Warden.*15 ft cone.*reach 15 ft, 1d4\+1/);

  const scores = ["strength", "dexterity", "constitution", "wisdom"];
  const character = { name: "Séla", attribs: scores.map((name) => ({ name, current: "14" })) };
  const roll20 = field(gm, "Import a Roll20 character");
  await roll20.setInputFiles(file("note.json", { schema_version: 3, type: "handout" }));
  await expect(gm.getByText("That is a handout")).toBeVisible();
  await roll20.setInputFiles(file("sela.json", { schema_version: 3, character }));
  await expect(dialog).toContainText("The speed is missing, so it is 30.");
  await submit(gm, "Import");
  const moth = [{ model: "api_v2.creature", pk: "m", fields: { name: "Moth", type: "undead" } }];
  await field(gm, "Import Open5e files").setInputFiles(file("Creature.json", moth));
  await submit(gm, "Import");
  await expect(panel(gm, "Sheets")).toContainText("Moth");
  await button(gm, "Build an encounter").click();
  await fill(dialog, {
    Creatures: "2",
    "Only those that match": "warden",
    "Put them, hidden, on": "Friday",
  });
  await button(dialog, "Go ahead").click();
  await expect(dialog).toContainText("2 × Bell Warden: 900 XP, of a budget of 900.");

  const away = await newPage({ baseURL: realm.play, viewport: { width: 390, height: 800 } });
  const data = { name: "Gale", password: PASSWORD };
  await expect(await away.request.post("/fn/sign-in", { data })).toBeOK();
  await open(away, "/tables/1");
  const { name } = await realm.someone();
  await use(away, "Seat a resident", { fields: { "The resident's name": name } });
  await expect(creature(away, name)).toContainText("AI");
  await take(away, "Bell Warden B");
  await button(away, "Edit its sheet").click();
  await submit(away, "Save", { Name: "Old Warden" });
  await expect(panel(away, "Creatures")).toContainText("Old Warden");
  const picture = { name: "map.png", mimeType: "image/png", buffer: await away.screenshot() };
  const fetched = away.waitForResponse(/tables\/1\/picture/);
  await field(away, "Upload a picture").setInputFiles(picture);
  expect(await (await fetched).body()).toEqual(picture.buffer);
  await use(away, "Ambience", { fields: { Sound: "Surf" } });
  await away.evaluate(() => {
    AudioBufferSourceNode.prototype.start = function (this: AudioBufferSourceNode) {
      document.body.dataset.loop = `${this.loop} ${this.buffer?.duration}`;
    };
  });
  await button(away, "Listen: Surf").click();
  await expect(away.locator("body")).toHaveAttribute("data-loop", "true 12");
  expect(await away.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
});
