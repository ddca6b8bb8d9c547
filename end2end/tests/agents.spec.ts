import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import type { Locator, Page } from "@playwright/test";

import { button, expect, field, fill, open, panel, type Realm, section, submit } from "../fixtures";
import { give, test } from "../fixtures/play";
import { BINARY } from "../fixtures/realm";
import { creature, timeline, use } from "../fixtures/table";
import { expectNoSeriousViolation } from "../fixtures/violations";

interface Answer {
  inbox: { messages: { id: number; kind: string; text: string; task: number; table: number }[] };
  sight: { table: { view: { hand: { controls: { label: string; command: object }[] } } } };
  error?: { code: string };
}

async function createAgent(admin: Page, realm: Realm, untick: string[] = []): Promise<string> {
  await realm.command("create_resident", { name: "Ila", waking_hours: { from: 0, until: 0 } });
  await open(admin, "/");
  await section(admin, "Agents").click();
  await button(admin, "New agent").click();
  const dialog = admin.getByRole("dialog");
  await fill(dialog, { Name: "Quill <b>3</b>", Resident: "ila" });
  for (const label of untick) await field(dialog, label).uncheck();
  await button(dialog, "Go ahead").click();
  const token = await field(dialog, "Token").inputValue();
  await admin.keyboard.press("Escape");
  return token;
}

function seat(admin: Page): Locator {
  return panel(admin, "Seats").getByRole("listitem");
}

async function whisper(player: Page, text: string): Promise<void> {
  await field(player, "Your whisper").fill(text);
  await button(player, "Send").click();
}

test.use({ founding: { residents: 4 } });

test("the official MCP client plays a resident: a whisper, a task and a turn at the table", async ({
  admin,
  player,
  realm,
}) => {
  const headers = { authorization: `Bearer ${await createAgent(admin, realm)}` };
  const client = new Client({ name: "test", version: "1" });
  const url = new URL(`${realm.dashboard}/mcp`);
  await client.connect(new StreamableHTTPClientTransport(url, { requestInit: { headers } }));
  const attempt = async (name: string, fields: object = {}) =>
    (await client.callTool({ name, arguments: { ...fields } })).structuredContent as Answer;
  const call = async (name: string, fields: object = {}) => {
    const answer = await attempt(name, fields);
    expect(answer.error, name).toBeUndefined();
    return answer;
  };
  const next = async () => (await call("wait", { seconds: 50 })).inbox.messages[0];
  expect((await client.listTools()).tools.map((tool) => tool.name)).toContain("take_seat");
  await call("take_seat");

  const wren = await player({ name: "Wren", class: "bulwark" });
  await open(wren, "/residents/5");
  await expect(panel(wren, "Whispers")).toContainText("An outside AI plays them just now.");
  const waiting = next();
  await expect(seat(admin)).toContainText(/Quill <b>3<\/b>Active.*Plays Ila.*Listening/);
  await whisper(wren, "Seen the heron?");
  expect(await waiting).toMatchObject({ kind: "whisper", text: "Seen the heron?" });
  await call("send", { parent: (await waiting)?.id, text: "By the <i>weir</i>." });
  await expect(wren.getByRole("log")).toContainText("By the <i>weir</i>.Written by an outside AI");

  await button(seat(admin), "New task").click();
  await submit(admin, "Go ahead", { "What is to be done": "Count the eels" });
  const task = (await next())?.task;
  await call("take_task", { task });
  await expect(panel(admin, "Tasks")).toContainText("Working");
  await call("finish_task", { task, result: "Eleven." });
  await expect(panel(admin, "Tasks")).toContainText(/Completed.*Count the eels\s+Result: Eleven./);

  await give(admin, { type: "create_table", name: "Friday" });
  await give(admin, { type: "invite_to_table", table: 1, name: "Wren" });
  await give(admin, { type: "add_to_table", table: 1, resident: "Ila" });
  await give(wren, { type: "add_to_table", table: 1, sheet: "road-scout" });
  await give(admin, { type: "act_at_table", table: 1, order: { type: "begin_combat" } });
  await open(wren, "/tables/1");
  if (await wren.getByText("It is your turn").isVisible()) await use(wren, "End turn");
  const table = (await next())?.table;
  const { controls } = (await call("look", { table })).sight.table.view.hand;
  await call("act", { action: "table", table, order: { type: "say", text: "Behind you!" } });
  for (const label of ["Dodge", "End turn"]) {
    const control = controls.find((it) => it.label === label);
    await call("act", { action: "table", table, ...control?.command });
  }
  await expect(timeline(wren)).toContainText(/Ila dodges.*Ila \(outside AI\).*Behind you!/s);
  await expect(creature(wren, "Ila")).toContainText("Outside AI");
  await expect(wren.getByText("It is your turn")).toBeVisible();

  const cutShort = attempt("wait", { seconds: 50 });
  await expect(seat(admin)).toContainText("Listening");
  await expectNoSeriousViolation(admin, "Agents");
  await button(seat(admin), "Stop").click();
  await submit(admin, "Go ahead");
  expect((await cutShort).error?.code).toBe("forbidden");
  await client.close();
});

test("a watcher runs a command under a grant, whose use the dashboard shows and revokes", async ({
  admin,
  realm,
}) => {
  const token = await createAgent(admin, realm, ["Travel", "Play at tables"]);
  await expect(seat(admin)).toContainText("Scope: chat, party, tasks");
  const answer = '"$0" agent send "Run $EMBERWAKE_RUN_ID" --parent "$EMBERWAKE_MESSAGE_IDS"';
  const flags = ["--url", realm.dashboard, "--token", token, "--require-grant"];
  realm.monitor(["agent", "watch", ...flags, "--", "sh", "-c", answer, BINARY]);
  await expect(seat(admin)).toContainText("Listening");
  const write = async (Message: string) => {
    await button(seat(admin), "Write").click();
    await submit(admin, "Go ahead", { Message });
  };

  await write("First");
  await expect(seat(admin)).toContainText("1 unread");
  await button(seat(admin), "Grant runs").click();
  await submit(admin, "Go ahead", { Runs: "3" });
  await expect(panel(admin, "Messages")).toContainText(/Outside AI.*Run 1/);
  await expect(panel(admin, "Watchers' runs")).toContainText(/Succeeded.*Grant 1/);
  await expect(panel(admin, "Grants")).toContainText("1 of 3 runs used");

  await button(panel(admin, "Grants"), "Revoke").click();
  await submit(admin, "Go ahead");
  await write("Second");
  await expect(panel(admin, "Grants")).toContainText(/Revoked.*1 of 3 runs used/);
  await expect(seat(admin)).toContainText("1 unread");
  await expect(panel(admin, "Watchers' runs").getByRole("listitem")).toHaveCount(1);
});
