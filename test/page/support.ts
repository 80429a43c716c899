// Pages to open in a browser, and ways to read and work them.

import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { afterAll, beforeAll, expect, inject, onTestFinished } from "vitest";
import { loadGrammar } from "../../generator/documents/load.js";
import { withHeader } from "../../generator/project/provenance.js";
import { renderPage } from "../../generator/tools/page/page.js";
import { launchBrowser } from "../support/browser.js";
import { readOwn } from "../support/files.js";
import { abnf } from "../support/generated.js";

const SETTINGS = `
settings     = *( [ setting ] blanks CRLF )
setting      = setting-name blanks "=" blanks sum
setting-name = 1*( ALPHA / DIGIT )
sum          = operand [ "+" sum / "-" sum ]
operand      = number / quoted-text / "(" sum ")" / number-list
number-list  = "[" number *( "," number ) "]"
quoted-text  = DQUOTE *( SP / ALPHA ) DQUOTE
number       = 1*DIGIT
blanks       = *WSP
uri-host     = address
Host         = uri-host ":" number`;

export const PHONE = { viewport: { width: 360, height: 700 }, isMobile: true, hasTouch: true };

/** Writes a page, and gives its address. */
export async function pageOf(text: string, name?: string, imports = []) {
  const { html } = await renderPage(await loadGrammar({ grammar: abnf(text, name), imports }));
  const path = join(mkdtempSync(join(inject("installation"), "page ")), "page.html");
  writeFileSync(path, withHeader({ path, origin: [], text: html }));
  return pathToFileURL(path).href;
}

/** The addresses of the pages that most tests use, once they are written. */
export const pages = { uri: "", settings: "" };

export async function writePages() {
  pages.uri ||= await pageOf(readOwn("abnf/rfc3986.abnf"));
  pages.settings ||= await pageOf(SETTINGS, "settings.abnf", [abnf("address = host\nhost = 1*ALPHA", "names.abnf")]);
}

/** Runs Chromium for the tests of a suite, and gives a function that opens an address in it. */
export function useChromium() {
  let browser: Browser;
  beforeAll(async () => {
    [browser] = await Promise.all([launchBrowser(), writePages()]);
  });
  afterAll(() => browser?.close());

  /** The test fails if the page throws, opens a dialog or asks for any other file. */
  return async function open(address: string, options: BrowserContextOptions = {}) {
    const page = await browser.newPage({ offline: true, viewport: { width: 1280, height: 800 }, ...options });
    const trouble: string[] = [];
    page.on("pageerror", (error) => trouble.push(error.message));
    page.on("request", (request) => request.isNavigationRequest() || trouble.push(request.url()));
    page.on("dialog", (dialog) => trouble.push(dialog.message()) && dialog.dismiss());
    onTestFinished(async () => {
      await page.close();
      expect(trouble).toEqual([]);
    });
    await page.goto(address);
    return page;
  };
}

export const boxOf = (page: Page, selector: string) => page.locator(selector).boundingBox();
export const choose = (page: Page, label: string) => page.getByLabel("Rule", { exact: true }).selectOption({ label });
export const hashOf = (page: Page) => page.evaluate(() => location.hash);

// The helpers below use only what Playwright and Puppeteer have in common, since they run in both browsers.

export const texts = (page: Page, selector: string) =>
  page.$$eval(selector, (all) => all.map((one) => one.textContent));
export const verdict = async (page: Page) => (await texts(page, "[role=status]"))[0];
export const typedIn = (page: Page) => page.$eval("#input", (box) => box.value);
export const rows = (page: Page) =>
  page.$$eval(".row", (all) =>
    all
      .filter((row) => row.checkVisibility())
      .map((row) =>
        Array.from(row.querySelectorAll(".name, code"), (part) => part.textContent.replace(/\s+/g, " ")).join(" "),
      ),
  );

export async function pressInBox(page: Page, letter: string) {
  const modifier = process.platform === "darwin" ? "Meta" : "Control";
  await page.focus("#input");
  await page.keyboard.down(modifier);
  await page.keyboard.press(letter);
  await page.keyboard.up(modifier);
}

export async function undoExample(page: Page) {
  const typed = await typedIn(page);
  await page.click("#example");
  expect(await verdict(page)).toMatch(/^Matches/);
  await pressInBox(page, "z");
  expect(await typedIn(page)).toBe(typed);
}
