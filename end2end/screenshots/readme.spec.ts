import path from "node:path";

import { expect, open, test } from "../fixtures";

const IMAGES = path.join(import.meta.dirname, "../../docs/images");

test("the overview, as a visitor first sees it", async ({ visitor }) => {
  await visitor.setViewportSize({ width: 1440, height: 980 });
  await open(visitor, "/");
  await expect(visitor.locator(".story").first()).toBeVisible();
  await visitor.screenshot({ path: path.join(IMAGES, "overview.png"), animations: "disabled" });
});
