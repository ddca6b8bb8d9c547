import { button, expect, field, fill, heading, hydrated, open, panel, PASSWORD } from "../fixtures";
import { castBar, centreOf, frame, playUntil, slot } from "../fixtures/fight";
import { choose, give, launch, running, test } from "../fixtures/play";
import { expectNoSeriousViolation } from "../fixtures/violations";

test.describe("with fights sped up", () => {
  test.use({ founding: { "fight-pace": 4 } });

  test("a newcomer with only touch registers, kills a boss at 844 by 390, and is remembered", async ({
    newPage,
    realm,
  }) => {
    test.slow();
    await realm.command("set_registration", { registration: "open" });
    const viewport = { width: 844, height: 390 };
    const phone = await newPage({ baseURL: realm.play, viewport, hasTouch: true, isMobile: true });
    await open(phone, "/");
    // Having read the keyboard's guide is no reason to skip the phone's.
    await phone.evaluate(() => localStorage.setItem("emberwake.guided", "true"));
    await phone.getByRole("link", { name: "Join", exact: true }).tap();
    await expect(heading(phone)).toHaveText("Join the realm");
    await hydrated(phone);
    await fill(phone, { Name: "newcomer", Password: PASSWORD, "Type it again": PASSWORD });
    await button(phone, "Create account").tap();
    await expect(panel(phone, "Make a character")).toBeVisible();
    await hydrated(phone);
    await field(phone, "Name").fill("Wren");
    await phone.getByText("Wayhunter").tap();
    await button(phone, "Create character").tap();
    await choose(phone, "Fight", "Precentor Ysolt");
    await choose(phone, "Room", "Beginner");
    await launch(phone);
    await expect(panel(phone, "How to play")).toContainText("Drag your left thumb.");
    await expect(phone.locator(".party-frames .ai")).toHaveText(["AI", "AI", "AI", "AI"]);
    for (const target of await phone.locator(".hud :is(button, .unit):visible").all()) {
      const box = await target.boundingBox();
      expect(Math.min(box?.width ?? 0, box?.height ?? 0)).toBeGreaterThanOrEqual(44);
    }
    await button(phone, "Begin").tap();

    const fingers = await phone.context().newCDPSession(phone);
    const touch = (type: "touchStart" | "touchMove" | "touchEnd", touchPoints: Finger[]) =>
      fingers.send("Input.dispatchTouchEvent", { type, touchPoints });
    const thumb = { id: 1, x: 100, y: 320 };
    const pushed = { ...thumb, x: 56, y: 313 };
    await touch("touchStart", [thumb]);
    await touch("touchMove", [pushed]);
    await touch("touchStart", [pushed, { id: 2, ...(await centreOf(slot(phone, "Whistle"))) }]);
    await expect(panel(phone, "Target")).toContainText("Precentor Ysolt", { timeout: 30_000 });
    await expect(slot(phone, "Hobble")).not.toHaveClass(/far/);
    await touch("touchEnd", []);
    const shots = ["Barbed Arrow", "Full Draw", "Walking Shot", "Walking Shot", "Walking Shot"];
    const spots = await Promise.all(shots.map((name) => centreOf(slot(phone, name))));
    const beaten = phone.getByText("Precentor Ysolt is beaten").or(panel(phone, "Report"));
    await playUntil(beaten, async () => {
      for (const { x, y } of spots) {
        if (await beaten.isHidden()) await phone.touchscreen.tap(x, y);
        await phone.waitForTimeout(250);
      }
    });

    await expect(panel(phone, "Report").getByRole("row", { name: /Walking Shot/ })).toBeVisible();
    await expectNoSeriousViolation(phone, "a report");
    await panel(phone, "The party").getByRole("link").first().tap();
    const memory = panel(phone, "What they remember of you");
    await expect(memory).toContainText(/Their trust [2-5]/);
    await expect(memory.locator(".prose")).toContainText([/Wren.*Ysolt|Ysolt.*Wren/]);
    await expect(memory).toContainText("The Drowned Bell");
    await field(phone, "Your whisper").fill("Well met!");
    await button(phone, "Send").tap();
    await expect(phone.locator(".said")).toContainText(/Wren.*The Drowned Bell.*Ysolt/);
    await open(phone, "/play");
    await expect(panel(phone, "Companions").getByRole("listitem")).toHaveCount(4);
    await expectNoSeriousViolation(phone, "a player's page");
  });
});

test("a link to a group survives registering, and its guest takes a companion's place mid-run", async ({
  player,
  newPage,
}) => {
  const wren = await player({ name: "Wren", class: "lanternkeeper" });
  await button(wren, "Get a link").click();
  const link = await wren.getByRole("dialog").getByRole("textbox").inputValue();
  await button(wren, "Done").click();
  await launch(wren);
  await running(wren, "1 player");
  await wren.keyboard.press("Escape");
  await choose(wren, "Orders", "Wait here");
  await button(wren, "Resume").click();

  const guest = await newPage();
  await open(guest, link);
  await fill(guest, { Name: "guest", Password: PASSWORD, "Type it again": PASSWORD });
  await button(guest, "Create account").click();
  await expect(guest.getByText("Make a character first.")).toBeVisible();
  await hydrated(guest);
  await field(guest, "Name").fill("Osk");
  await guest.getByText("Rimeweaver").click();
  await button(guest, "Create character").click();
  await button(guest, "Accept").click();
  await button(guest, "Begin").click();

  await running(wren, "2 players");
  await expect(wren.getByRole("list", { name: "Chat" })).toContainText("Osk takes the place of");
  await expect(frame(wren, "Osk").getByRole("img")).toHaveAttribute("alt", "Rimeweaver");
  await frame(wren, "Osk").click();
  await expect(castBar(wren)).toHaveText("Steady Flame");

  await give(wren, { type: "remove_from_group", player: 2 });
  await expect(panel(guest, "You have left the room")).toContainText("no longer have a seat");
  await running(wren, "1 player");
});

test("staff see a report, and a ban ends the player's fight and tells them why", async ({
  player,
  signedIn,
  expectFailures,
}) => {
  expectFailures(401, 403);
  const [wren, osk] = [
    await player({ name: "Wren", class: "bulwark" }),
    await player({ name: "Osk", class: "bulwark" }),
  ];
  await button(wren, "Report a player").click();
  await fill(wren.getByRole("dialog"), { Name: "osk", "What happened": "<b>Rude</b>" });
  await button(wren, "Report").click();
  await launch(osk);
  await running(osk, "1 player");

  const gm = await signedIn("Maren", "gm");
  await open(gm, "/players");
  await expect(panel(gm, "Reports")).toContainText("osk-account: <b>Rude</b>");
  await button(gm, "Reset link: wren-account").click();
  await button(gm, "Create link").click();
  const link = await gm.getByRole("dialog").getByRole("textbox").inputValue();
  await button(gm, "Done").click();
  await button(gm, "Ban: osk-account").click();
  await field(gm, "Reason").fill("Rude to Wren");
  await button(gm, "Ban").click();

  await button(panel(osk, "You have left the room"), "Leave").click();
  await expect(heading(osk)).toHaveText("Sign in");
  await hydrated(osk);
  await fill(osk, { Name: "osk-account", Password: PASSWORD });
  await button(osk, "Sign in").click();
  await expect(osk.getByRole("alert")).toContainText("Rude to Wren");

  await open(osk, link);
  await fill(osk, { Password: "another lantern", "Type it again": "another lantern" });
  await button(osk, "Set password").click();
  await expect(panel(osk, "Characters")).toContainText("Wren");
});

interface Finger {
  id: number;
  x: number;
  y: number;
}
