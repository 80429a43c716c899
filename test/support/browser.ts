import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const onPath = (name: string) =>
  (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find((path) => existsSync(path));

/** The shell is Chromium without its windows and toolbars, which take half of the time of a test. */
const chromiumPath = onPath("chromium-headless-shell") ?? onPath("chromium");
const firefoxPath = onPath("firefox-esr");

/** Whether Chromium is on the PATH. Tests that need it use `describe.skipIf(!hasBrowser)`. */
export const hasBrowser = chromiumPath !== undefined;
export const hasFirefox = firefoxPath !== undefined;

/** Starts headless Chromium. The caller closes it. */
export async function launchBrowser() {
  const { chromium } = await import("playwright-core");
  return chromium.launch({ executablePath: chromiumPath });
}

/** Starts headless Firefox, which can look up no host. Playwright drives only its own builds, so this is Puppeteer. */
export async function launchFirefox() {
  const { launch } = await import("puppeteer-core");
  return launch({
    browser: "firefox",
    executablePath: firefoxPath,
    extraPrefsFirefox: { "network.dns.disabled": true },
  });
}
