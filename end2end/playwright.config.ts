import { existsSync } from "node:fs";
import path from "node:path";

import { defineConfig } from "@playwright/test";

/** Playwright cannot always download a browser, so the system's is used when there is one. */
const chromium = (process.env.PATH ?? "")
  .split(path.delimiter)
  .map((folder) => path.join(folder, "chromium"))
  .find((file) => existsSync(file));

export default defineConfig({
  fullyParallel: true,
  workers: 2,
  forbidOnly: true,
  timeout: 150_000,
  expect: { timeout: 10_000 },
  reporter: "list",
  use: {
    viewport: { width: 1440, height: 900 },
    colorScheme: "dark",
    // Animating without a graphics card takes the time that the tests need. Those of motion ask for it.
    contextOptions: { reducedMotion: "reduce" },
    actionTimeout: 15_000,
    screenshot: "only-on-failure",
    launchOptions: {
      executablePath: chromium,
      args: [
        "--disable-background-networking",
        // Chromium would otherwise render an address bar for every window, headless or not.
        "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,WebUIReloadButton",
      ],
    },
  },
  projects: [
    { name: "tests", testDir: "tests" },
    { name: "measures", testDir: "measures" },
    { name: "screenshots", testDir: "screenshots" },
  ],
});
