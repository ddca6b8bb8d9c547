import {
  PASSWORD,
  button,
  expect,
  field,
  fill,
  heading,
  hydrated,
  open,
  panel,
  section,
  signIn,
  test,
} from "../fixtures";

test("the printed link makes the first admin, once", async ({ realm, newPage, expectFailures }) => {
  const [first, second] = [await newPage(), await newPage()];
  const link = realm.setup ?? "";
  await open(first, link);
  await open(second, link);

  await fill(first, { Name: "Maren", Password: PASSWORD, "Type it again": "something else" });
  await button(first, "Create the admin account").click();
  await expect(field(first, "Type it again")).toHaveAccessibleDescription(/differ/);
  await fill(first, { "Type it again": PASSWORD });
  await button(first, "Create the admin account").click();
  await panel(first, "First steps").getByRole("link", { name: "Name the realm" }).click();
  await fill(panel(first, "The realm"), { Name: "Saltmarsh" });
  await button(panel(first, "The realm"), "Save").click();
  await expect(first.getByRole("banner")).toContainText("Saltmarsh");
  await section(first, "Overview").click();
  await expect(heading(first)).toHaveText("Saltmarsh");
  await expect(panel(first, "First steps")).toBeHidden();

  expectFailures(401, 403, 404, 409);
  await fill(second, { Name: "Latecomer", Password: PASSWORD, "Type it again": PASSWORD });
  await button(second, "Create the admin account").click();
  await expect(second.getByRole("alert")).toContainText(/link/);
  await open(second, "/");
  await expect(heading(second)).toHaveText("Sign in");
});

test("signing in leads to the page that was asked for, and signing out leaves it", async ({
  realm,
  newPage,
  expectFailures,
}) => {
  await realm.addAccount("Maren", "admin");
  const page = await newPage();
  await open(page, "/residents?class=bulwark");

  expectFailures(401);
  await signIn(page, "Maren", "not the password");
  await expect(page.locator(".refusal")).toContainText(/password/);
  await expect(field(page, "Name")).toHaveValue("Maren");
  await signIn(page, "Maren");
  await expect(page).toHaveURL("/residents?class=bulwark");

  await hydrated(page);
  await page.getByRole("link", { name: "Your account" }).click();
  await button(page, "Sign out").click();
  await expect(heading(page)).toHaveText("Sign in");
  await open(page, "/settings");
  await expect(heading(page)).toHaveText("Sign in");
});

test("an address that is no page says so, and offers a way back", async ({
  visitor,
  expectFailures,
}) => {
  expectFailures(404);
  await open(visitor, "/residents/99999");
  await expect(heading(visitor)).toHaveText("Not found");

  await visitor.getByRole("link", { name: "Go to the overview" }).click();
  await expect(visitor.getByRole("heading", { name: "Top stories" })).toBeVisible();
});

test("both editions work under a base path", async ({ realm, newPage }) => {
  await realm.addAccount("Maren", "admin");
  const [dashboard, visitor] = [`${realm.dashboard}/keep`, `${realm.visitor}/our/realm`];
  await realm.kill();
  await realm.start({ "public-url": dashboard, "visitor-url": visitor });
  const [owner, guest] = [await newPage(), await newPage()];
  await open(guest, visitor);

  await open(owner, `${dashboard}/settings`);
  await signIn(owner, "Maren");
  await expect(owner).toHaveURL(`${dashboard}/settings`);
  await hydrated(owner);
  await fill(owner, { Name: "Saltmarrow" });
  await button(owner, "Save").click();
  await expect(heading(guest)).toHaveText("Saltmarrow");

  await section(guest, "Residents").click();
  await fill(guest, { Faction: "Tidebound" });
  await expect(guest).toHaveURL(`${visitor}/residents?faction=tidebound`);
});
