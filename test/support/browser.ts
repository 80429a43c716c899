import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const executablePath = (process.env.PATH ?? "")
  .split(delimiter)
  .map((folder) => join(folder, "chromium"))
  .find((path) => existsSync(path));

/** Whether `chromium` is on the PATH. Tests that need it use `describe.skipIf(!hasBrowser)`. */
export const hasBrowser = executablePath !== undefined;

/** Starts headless Chromium. The caller closes it. */
export async function launchBrowser() {
  const { chromium } = await import("playwright-core");
  return chromium.launch({ executablePath });
}
