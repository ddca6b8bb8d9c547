import type { Page } from "@playwright/test";

import {
  button,
  expect,
  field,
  fill,
  heading,
  hydrated,
  open,
  panel,
  PASSWORD,
  section,
  signIn,
  submit,
  test,
  tour,
} from "../fixtures";
import { figures, launch } from "../fixtures/play";
import { nginx } from "../fixtures/servers";

/** Anything outside /realm/ gets a 418 from nginx, which fails the test as an error in the browser. */
async function expectAssetsAndPages(page: Page): Promise<void> {
  await expect(page.getByText("Live", { exact: true })).toBeVisible();
  await section(page, "Overview").click();
  await expect(panel(page, "Top stories")).toBeVisible();
  await tour(page, async (where) => {
    expect(new URL(page.url()).pathname, where).toMatch(/^\/realm\//);
    await expect(page.locator("a[href^='/']:not([href^='/realm/'])")).toHaveCount(0);
    await expect(page.locator("body")).toHaveCSS("display", "flex");
    const broken = () => [...document.images].filter((image) => !image.naturalWidth).length;
    await expect.poll(() => page.evaluate(broken), where).toBe(0);
  });
}

for (const [passes, ending] of [
  ["passes the path on", ""],
  ["strips the path", "/"],
] as const) {
  test(`visitors are served at /realm/ behind an nginx that ${passes}`, async ({
    realm,
    running,
    newPage,
  }) => {
    const { id } = await realm.someone();
    const site = await running(nginx(realm.visitor + ending));
    await realm.kill();
    await realm.start({ "visitor-url": `${site}/realm` });
    const page = await newPage({ baseURL: site, ignoreHTTPSErrors: true });

    await open(page, `/realm/residents/${id}`);
    await realm.command("update_resident", { resident: id, name: "Ila Proxied" });

    await expect(heading(page)).toHaveText("Ila Proxied");
    await expectAssetsAndPages(page);
    const answer = await page.request.get(`/realm/api/v1/residents/${id}`);
    expect(await answer.text()).toContain("Ila Proxied");
    for (const path of ["sign-in", "settings", "metrics", "api/v1/audit", "fn/command"]) {
      expect((await page.request.get(`/realm/${path}`)).status(), path).toBe(404);
    }
  });
}

test("the dashboard signs in, writes and stays live at /realm/ behind nginx", async ({
  realm,
  running,
  newPage,
}) => {
  const { id, name } = await realm.someone();
  await realm.addAccount("Maren", "admin");
  const site = await running(nginx(realm.dashboard));
  await realm.kill();
  await realm.start({
    "public-url": `${site}/realm/`,
    "visitor-url": "https://example.org/vale",
    "trusted-proxy": "127.0.0.1",
  });
  const page = await newPage({ baseURL: site, ignoreHTTPSErrors: true });

  await page.goto(`/realm/residents/${id}`);
  await signIn(page, "Maren");

  await expect(heading(page)).toHaveText(name);
  expect(await page.context().cookies()).toMatchObject([{ path: "/realm", secure: true }]);
  await hydrated(page);
  const other = await page.context().newPage();
  await open(other, `/realm/residents/${id}`);
  await button(page, "Add memory").click();
  await submit(page, "Add memory", { Memory: "Sent through a proxy" });
  await expect(panel(other, "Memories")).toContainText("Sent through a proxy");
  await other.close();
  await expectAssetsAndPages(page);
  await section(page, "Settings").click();
  await expect(field(page, "The link to post")).toHaveValue("https://example.org/vale");
});

test("a stranger registers and plays at /realm/ behind nginx, and a visitor watches", async ({
  running,
  realm,
  newPage,
}) => {
  await realm.command("set_registration", { registration: "open" });
  const site = await running(nginx(realm.play));
  await realm.kill();
  await realm.start({
    "play-url": `${site}/realm`,
    "visitor-url": `${site}/realm/visitor`,
    "trusted-proxy": "127.0.0.1",
  });
  const options = { baseURL: site, ignoreHTTPSErrors: true, viewport: { width: 960, height: 600 } };
  const [page, visitor] = [await newPage(options), await newPage(options)];

  await open(page, "/realm/");
  await page.getByRole("link", { name: "Join", exact: true }).click();
  await expect(heading(page)).toHaveText("Join the realm");
  await hydrated(page);
  await fill(page, { Name: "stranger", Password: PASSWORD, "Type it again": PASSWORD });
  await button(page, "Create account").click();
  await expect(panel(page, "Make a character")).toBeVisible();
  await hydrated(page);
  await field(page, "Name").fill("Wren");
  await button(page, "Create character").click();
  await page.getByRole("switch", { name: "Let anyone watch my runs" }).click();
  await launch(page);
  await button(page, "Begin").click();
  await open(visitor, "/realm/");
  await panel(visitor, "In the dungeons").getByRole("link", { name: "Watch" }).click();

  await expect(figures(page)).toContainText("ms · 1 player · 1 watching");
  await expect(visitor.getByRole("list", { name: "Party" })).toContainText("A player");
  expect((await page.request.get("/realm/settings")).status()).toBe(404);
});
