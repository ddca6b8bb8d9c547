import type { Page } from "@playwright/test";

import { expect, heading, open, panel, section } from "../fixtures";
import { frame } from "../fixtures/fight";
import { figures, give, launch, running, standing, test as base } from "../fixtures/play";
import { Realm } from "../fixtures/realm";
import { balancer, postgres } from "../fixtures/servers";
import { expectNoSeriousViolation } from "../fixtures/violations";

/** `realm` is the first of the three. It holds the world, and hosts the first room. */
const test = base.extend<{ nodes: Realm[] }>({
  founding: async ({}, use) => {
    const { url, stop } = await postgres();
    await use({
      "database-url": url,
      "node-name": "Ash",
      "trusted-proxy": "127.0.0.1",
      "check-every": 1,
    });
    await stop();
  },
  nodes: async ({ realm, founding }, use) => {
    const start = (name: string) => Realm.found({ ...founding, "node-name": name });
    const others = await Promise.all(["Birch", "Cedar"].map(start));
    await use([realm, ...others]);
    for (const node of others) await node.remove();
  },
});

test("browsers behind nginx carry on when a node is killed, and through a rolling restart", async ({
  nodes,
  running: serving,
  player,
  newPage,
  realm,
  expectFailures,
}) => {
  test.slow();
  expectFailures("network", 502);
  const through = await serving(balancer(nodes.map((node) => node.play)));
  const options = { viewport: { width: 960, height: 600 }, ignoreHTTPSErrors: true };
  const wren = await player({ name: "Wren", class: "lanternkeeper", through, options });
  await give(wren, { type: "set_watchable", watchable: true });
  await give(wren, { type: "plan_run", size: 1 });
  await launch(wren);
  await running(wren, "1 player");
  const { id } = await realm.someone();
  const visitor = await newPage({ baseURL: through, ...options });
  await open(visitor, `/visitor/residents/${id}`);
  const pages = [wren, visitor];
  for (const page of pages) await page.evaluate(() => (document.body.id = "unreloaded"));
  const carryOn = async (node: Realm | undefined, name: string): Promise<void> => {
    await node?.command("update_resident", { resident: id, name });
    await expect(heading(visitor)).toHaveText(name, { timeout: 30_000 });
    await running(wren, "1 player");
  };
  const ward = async (page: Page): Promise<void> => {
    await frame(page, "Wren").hover();
    await page.keyboard.press("3");
    await expect(frame(page, "Wren")).toContainText("Glass Ward");
  };
  await carryOn(realm, "Ila Before");

  await realm.kill();
  const killedAt = Date.now();
  await expect(standing(wren)).toHaveText("Reconnecting…");
  await carryOn(nodes[1], "Ila After");
  const seconds = (Date.now() - killedAt) / 1000;

  if (process.env.EMBERWAKE_DRILL_BINARY) {
    console.log(`  the browsers carried on after ${seconds} s`);
    expect(seconds).toBeLessThan(10);
  }
  await realm.start();
  for (const [index, node] of nodes.entries()) {
    await node.kill("SIGTERM");
    await node.start();
    await carryOn(node, `Ila ${["First", "Second", "Third"][index] ?? ""}`);
  }
  await ward(wren);
  await expect(figures(wren)).toContainText("1 player");
  for (const page of pages) await expect(page.locator("#unreloaded")).toBeAttached();
});

test("Operations lists the nodes, and says which has fallen silent", async ({ nodes, admin }) => {
  await open(admin, "/");
  await section(admin, "Operations").click();
  const rows = panel(admin, "Nodes").getByRole("listitem");
  await expect(rows).toHaveCount(3);
  await expect(rows.first()).toContainText(/Ash\s*Holds the world/);

  await nodes[2]?.kill();

  await expect(rows.filter({ hasText: "Cedar" })).toContainText("Silent", { timeout: 30_000 });
  await expect(admin.getByText("Not heard from: Cedar.").first()).toBeVisible();
  await expectNoSeriousViolation(admin, "the nodes");
  await nodes[2]?.start();
  await expect(rows).toHaveText([/Holds the world/, /Serving/, /Serving/]);
});
