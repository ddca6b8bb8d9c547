import path from "node:path";

import { expect, open, panel, test } from "../fixtures";
import { begin, frame } from "../fixtures/fight";

const IMAGES = path.join(import.meta.dirname, "../../docs/images");

test("the overview, as a visitor first sees it", async ({ visitor }) => {
  await visitor.setViewportSize({ width: 1440, height: 980 });
  await open(visitor, "/");
  await expect(visitor.locator(".story").first()).toBeVisible();
  await visitor.screenshot({ path: path.join(IMAGES, "overview.png"), animations: "disabled" });
});

test("a fight, as its healer sees it", async ({ newPage, realm }) => {
  const page = await newPage({ baseURL: realm.visitor, reducedMotion: "no-preference" });
  await begin(page, "class=mossmender&boss=1");
  await page.keyboard.down("d");
  await expect(panel(page, "Target")).toContainText("Sexton Marl");
  await page.waitForTimeout(2000);
  await page.keyboard.up("d");
  await frame(page, "Bren").click();
  await expect(page.getByRole("alert")).toContainText("Falling Masonry");
  await frame(page, "Bren").click({ button: "right" });
  await page.waitForTimeout(1000);
  await page.screenshot({ path: path.join(IMAGES, "fight.png") });
});
