import {
  PASSWORD,
  button,
  expect,
  field,
  fill,
  heading,
  open,
  panel,
  section,
  signIn,
  submit,
  test,
} from "../fixtures";

test("the owner describes the realm and allows indexing, and the audit log has it", async ({
  admin,
  visitor,
  realm,
  expectFailures,
}) => {
  await open(visitor, "/");
  await expect(visitor.locator("meta[name=robots]")).toHaveAttribute("content", "noindex");
  await open(admin, "/settings");
  await expect(field(admin, "The link to post")).toHaveValue(new RegExp(`^${realm.visitor}/?$`));
  const form = panel(admin, "The realm");

  expectFailures(422);
  await fill(form, {
    Name: "Saltmarrow",
    Description: "Mind the tide.",
    "Community link": "gopher",
  });
  await button(form, "Save").click();
  await expect(field(form, "Community link")).toHaveAttribute("aria-invalid", "true");
  await fill(form, { "Community link": "https://example.org/chat" });
  await button(form, "Save").click();
  await expect(heading(visitor)).toHaveText("Saltmarrow");
  await expect(visitor.getByRole("link", { name: "Join the community" })).toHaveAttribute(
    "href",
    "https://example.org/chat",
  );

  const indexing = admin.getByRole("switch", { name: "Listed by search engines" });
  await indexing.click();
  await expect(indexing).toBeChecked();
  await open(visitor, "/");
  await expect(visitor.locator("meta[name=robots]")).toHaveCount(0);
  await expect(visitor.locator("meta[property='og:description']")).toHaveAttribute(
    "content",
    "Mind the tide.",
  );
  const picture = await visitor.locator("meta[property='og:image']").getAttribute("content");
  expect((await visitor.request.get(picture ?? "")).headers()["content-type"]).toBe("image/png");

  await section(admin, "Audit").click();
  const log = admin.getByRole("list", { name: "Audit log" }).getByRole("listitem");
  await expect(log.filter({ hasText: "Describe the realm" })).toHaveCount(2);
  await admin.getByRole("link", { name: "Refused" }).click();
  await expect(log).toHaveCount(1);
  await expect(log).toContainText("Maren");
});

test("an account is created, promoted, disabled, enabled, reset and deleted", async ({
  admin,
  newPage,
  expectFailures,
}) => {
  await open(admin, "/settings");
  const accounts = panel(admin, "Accounts");
  await button(accounts, "New account").click();
  await submit(admin, "Create account", {
    Name: "Tobren",
    Role: "Game master",
    Password: PASSWORD,
    "Type it again": PASSWORD,
  });
  const theirs = await newPage();
  await open(theirs, "/world");
  await signIn(theirs, "Tobren");
  await expect(heading(theirs)).toHaveText("World");
  await expect(section(theirs, "Settings")).toBeHidden();

  await button(accounts, "Change role: Tobren").click();
  await submit(admin, "Change role", { Role: "Admin" });
  await expect(section(theirs, "Settings")).toBeVisible();

  expectFailures(401);
  await button(accounts, "Disable: Tobren").click();
  await submit(admin, "Disable");
  await expect(theirs).toHaveURL("/sign-in?next=%2Fworld");

  await button(accounts, "Enable: Tobren").click();
  await expect(accounts).not.toContainText("Disabled");
  await button(accounts, "Reset password: Tobren").click();
  await submit(admin, "Reset password", {
    "New password": "a newer one",
    "Type it again": "a newer one",
  });
  await signIn(theirs, "Tobren", "a newer one");
  await expect(heading(theirs)).toHaveText("World");

  await button(accounts, "Delete: Tobren").click();
  await submit(admin, "Delete");
  await expect(accounts).not.toContainText("Tobren");

  expectFailures(409);
  await button(accounts, "Delete: Maren").click();
  await button(admin.getByRole("dialog"), "Delete").click();
  await expect(admin.getByRole("alert")).toContainText(/admin/);
});

test("a token is shown once, works, and stops working when revoked", async ({ admin, realm }) => {
  await open(admin, "/settings");
  await button(admin, "New token").click();
  await fill(admin.getByRole("dialog"), { Label: "Night watch" });
  await button(admin, "Create token").click();
  const token = await field(admin, "Token").inputValue();
  await submit(admin, "Done");
  const status = async () => {
    const headers = { authorization: `Bearer ${token}` };
    return (await fetch(`${realm.dashboard}/api/v1/settings`, { headers })).status;
  };
  expect(await status()).toBe(200);
  expect(await admin.content()).not.toContain(token);

  await button(admin, "Revoke: Night watch of Maren").click();
  await submit(admin, "Revoke");
  await expect(panel(admin, "Sign-ins and tokens")).not.toContainText("Night watch");
  expect(await status()).toBe(401);
});

test("a player changes their own password, and has no way into the settings", async ({
  signedIn,
  expectFailures,
}) => {
  const page = await signedIn("Pell", "player");
  expectFailures(401, 403, 422);
  await open(page, "/settings");
  await expect(heading(page)).toHaveText("Not allowed");

  await open(page, "/account");
  await fill(page, {
    "Current password": "a wrong one",
    "New password": "a newer one",
    "Type it again": "a newer one",
  });
  await button(page, "Change password").click();
  await expect(field(page, "Current password")).toHaveAttribute("aria-invalid", "true");
  await fill(page, { "Current password": PASSWORD });
  await button(page, "Change password").click();
  await signIn(page, "Pell", "a newer one");
  await expect(page.getByRole("link", { name: "Your account: Pell" })).toBeVisible();
});
