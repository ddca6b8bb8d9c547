import { EventEmitter, once } from "node:events";

import { button, expect, field, fill, open, panel, section, submit } from "../fixtures";
import { test } from "../fixtures/model";
import { expectNoSeriousViolation } from "../fixtures/violations";

test("an owner sets a provider up, tests it, and sees what it decided, was asked and cost", async ({
  admin,
  realm,
  model,
  expectFailures,
}) => {
  expectFailures(422, 502);
  await realm.command("set_community_switches", { automatic_parties: false });
  const waking_hours = { from: 0, until: 0 };
  const { id } = await realm.command("create_resident", { name: "Ila", waking_hours });
  await open(admin, "/settings");
  const provider = panel(admin, "Model provider");
  await expect(provider).toContainText("There is no provider.");
  await provider.getByRole("button", { name: "Set up" }).click();
  await submit(admin, "Save", { Address: model.url, "API key": "a-key-for-the-test" });
  await button(provider, "Test").click();
  await button(provider, "large").click();
  await expect(button(provider, "large")).toHaveAttribute("aria-pressed", "true");
  await button(provider, "Test").click();
  await expect(provider).toContainText("“large” answered");

  await section(admin, "Models").click();
  await fill(admin, { "Residents' memories": "51", "Calls an hour": "40" });
  await button(admin, "Save router").click();
  await expect(panel(admin, "Router")).toContainText("This must be from 1 to 50.");
  await button(admin, "Save budget").click();
  await expect(admin.locator(".toast")).toHaveText("Saved.");
  await expectNoSeriousViolation(admin, "Models");

  await open(admin, `/residents/${id}`);
  await button(admin, "Decide now").click();
  await expect(panel(admin, "Last decision")).toContainText(/The debt is due.*Decided by a model/);
  await expect(admin.locator(".portrait .goal")).toContainText("Pay the miller");
  model.status = 403;
  await button(admin, "Decide now").click();
  await expect(panel(admin, "Last decision")).toContainText(/Decided by the rules.*status 403/);

  await section(admin, "Prompts").click();
  const calls = admin.getByRole("list", { name: "Calls" }).getByRole("listitem");
  await expect(calls).toHaveText([/Decision.*status 403/, /Decision.*Decided on/, /Test/]);
  await calls.nth(1).getByText("Prompt and reply").click();
  await expect(calls.nth(1).getByText("Choose what Ila does next")).toBeVisible();
  await expectNoSeriousViolation(admin, "Prompts");
  await section(admin, "Usage").click();
  await expect(panel(admin, "Budget")).toContainText("3 of 40");
  await expect(panel(admin, "By purpose")).toContainText("2 calls, 1 failed");
  await expect(admin.getByRole("img", { name: /^Calls ranged from 0 to [23]/ })).toBeVisible();
  await section(admin, "Operations").click();
  await expect(admin.getByText("(status 403)")).toBeVisible({ timeout: 20_000 });
});

test("a player whispers, waits for the model, and is then forgotten", async ({
  player,
  visitor,
  realm,
  model,
}) => {
  const [{ id, name }, wren] = [
    await realm.someone(),
    await player({ name: "Wren", class: "bulwark" }),
  ];
  const log = wren.getByRole("log", { name: "Your conversation" });
  const whisper = async (text: string) => {
    await field(wren, "Your whisper").fill(text);
    await wren.keyboard.press("Enter");
    await expect(log.locator(".heard").last()).toHaveText(text);
    await expect(field(wren, "Your whisper")).toHaveValue("");
  };
  await open(wren, `/residents/${id}`);
  await whisper("What is your goal?");
  await expect(log).toContainText(/Wren.*Composed by the rules/);

  await realm.command("set_model_provider", { url: model.url, model: "small" });
  const held = new EventEmitter();
  model.ready = once(held, "release");
  model.says = "<think>Be brief.</think>你好, <b>Wren</b>";
  await whisper("你好");
  await expect(log).toContainText("They are thinking.");
  await field(wren, "Your whisper").fill("Half a thought");
  held.emit("release");
  await expect(log.locator(".said").last()).toHaveText("你好, <b>Wren</b>");
  await expect(field(wren, "Your whisper")).toHaveValue("Half a thought");
  await expect(panel(wren, "What they remember of you")).toContainText("Their trust 2");
  await expectNoSeriousViolation(wren, "a conversation");
  await open(visitor, `/residents/${id}`);
  await expect(visitor.getByRole("heading", { name, exact: true })).toBeVisible();
  await expect(panel(visitor, "Whispers")).toHaveCount(0);

  await button(wren, "Make them forget me").click();
  await submit(wren, "Erase");
  await expect(log).toHaveText("Nothing has passed between you yet.");
  await expect(panel(wren, "What they remember of you")).toHaveCount(0);
});
