// What the page's box says of a text.

import type { Page } from "playwright-core";
import { describe, expect, onTestFinished, test } from "vitest";
import { hasBrowser, hasFirefox, launchFirefox } from "../support/browser.js";
import {
  boxOf,
  choose,
  hashOf,
  pageOf,
  pages,
  pressInBox,
  rows,
  texts,
  undoExample,
  useChromium,
  verdict,
  writePages,
} from "./support.js";

/** As in RFC 5322, a field may hold a bare LF, so with LF line ends a whole mail reads as the start of its first field. */
const MAIL = `
message = *field [ CRLF *( VCHAR / SP / CRLF ) ]
field   = 1*ALPHA ":" *( VCHAR / SP / LF ) CRLF`;

async function typeUri(page: Page) {
  expect(await verdict(page)).toBe("Matches URI-reference");
  await page.click("#rule-URI button");
  await pressInBox(page, "a");
  await page.keyboard.type("ldap://1.2.3.4.example:389/c=GB?one");
  expect(await verdict(page)).toBe("Matches URI");
  expect(await texts(page, "#backdrop mark")).toEqual(["ldap", "1.2.3.4.example", "389", "c=GB", "one"]);
  expect(await rows(page)).toEqual([
    "scheme ldap",
    "hier-part //1.2.3.4.example:389/c=GB",
    "authority 1.2.3.4.example:389",
    "host › reg-name 1.2.3.4.example",
    "port 389",
    "path-abempty /c=GB",
    "segment c=GB",
    "query one",
  ]);

  await page.keyboard.type("%4");
  expect(await verdict(page)).toBe("Ends too early, at column 38");
  await page.keyboard.type("😀!");
  expect(await verdict(page)).toBe('Unexpected "😀" (U+1F600) at column 38');
  expect(await texts(page, "#backdrop mark")).toEqual(["😀"]);
  expect(await texts(page, ".expected")).toEqual(["Expected a digit, a letter from A to F or a letter from a to f"]);
  expect(await texts(page, ".open a")).toEqual(["URI", "query", "pchar", "pct-encoded"]);
}

describe.skipIf(!hasBrowser)("in Chromium, the page", () => {
  const open = useChromium();

  test("shows a URI's components as it is typed, and then an error", async () => typeUri(await open(pages.uri)));

  test("keeps values readable beside deep rows, which fold and link to their rules", async () => {
    const page = await open(pages.settings);
    await page.fill("#input", `title = "An Example"\n\ndeep = ${"(1+".repeat(15)}[7,8]${")".repeat(15)}\n`);
    expect((await rows(page)).slice(0, 3)).toEqual([
      'setting title = "An Example"',
      "setting-name title",
      'sum › operand › quoted-text "An Example"',
    ]);
    const panel = await boxOf(page, "#details");
    const values = await page.$$eval(".row code", (all) => all.map((code) => code.getBoundingClientRect().toJSON()));
    expect(values.length).toBeGreaterThan(40);
    expect(values.filter(({ right, height }) => right > panel.x + panel.width + 1 || height > 30)).toEqual([]);

    await page.locator("[aria-expanded] code", { hasText: "deep" }).click();
    expect(await rows(page)).toHaveLength(4);
    await page.locator(".row a", { hasText: "quoted-text" }).click();
    expect([await hashOf(page), await verdict(page)]).toEqual(["#rule-quoted-text", "Matches settings"]);

    await page.fill("#input", `many = [${Array(400).fill(1)}]\n`);
    await page.getByRole("treeitem", { name: /^\d+ more$/ }).click();
    expect(await page.locator(".row:not([aria-expanded])").count()).toBe(401);
  });

  test("names and marks a character that cannot be seen, and says what could stand there", async () => {
    const page = await open(pages.uri);
    await page.fill("#input", "https://example.com/a\u200Bb");
    expect(await verdict(page)).toBe("Unexpected zero-width space (U+200B) at column 22");
    expect((await boxOf(page, "mark.wrong")).width).toBeGreaterThan(4);
    expect(await texts(page, ".expected")).toEqual([
      "Expected a letter, a digit, end of input or one of ! # $ % & ' ( ) * + , - . / : ; = ? @ _ ~",
    ]);
    await page.fill("#input", "a:\u00A0");
    expect(await verdict(page)).toBe("Unexpected no-break space (U+00A0) at column 3");
  });

  test("brings the line of an error into view after a paste, but not from under someone who types", async () => {
    const page = await open(pages.settings, { permissions: ["clipboard-write"] });
    const lines = Array.from({ length: 40 }, (_, index) => (index === 5 ? "a b = 1" : "a = 1"));
    await page.evaluate((text) => navigator.clipboard.writeText(text), lines.join("\n"));
    for (const key of ["ControlOrMeta+a", "ControlOrMeta+v"]) await page.press("#input", key);
    expect(await verdict(page)).toBe('Unexpected "b" at line 6, column 3');
    const isInView = async () => {
      const [mark, editor] = [await boxOf(page, "mark.wrong"), await boxOf(page, "#editor")];
      return mark.y >= editor.y && mark.y + mark.height <= editor.y + editor.height;
    };
    await expect.poll(isInView).toBe(true);
    expect(await page.$eval(".at-fault", (line) => getComputedStyle(line, "::before").content)).toBe("counter(line)");

    await page.keyboard.type("2");
    await expect.poll(isInView).toBe(false);
    await page.getByRole("button", { name: "Go to the place" }).click();
    await expect.poll(isInView).toBe(true);
  });

  test("reads line ends as the rule needs them until the user chooses, and then advises", async () => {
    const page = await open(pages.settings);
    await choose(page, "LF");
    await page.fill("#input", "a = 1\nb = 2\n");
    await choose(page, "settings");
    expect([await verdict(page), await page.isChecked("#crlf")]).toEqual(["Matches settings", true]);
    await page.uncheck("#crlf");
    expect(await verdict(page)).toBe("Unexpected line feed (U+000A) at line 1, column 6");
    expect(await texts(page, ".advice")).toEqual(["With CRLF line ends it matches. Use CRLF"]);
    await page.getByRole("button", { name: "Use CRLF" }).click();
    expect(await verdict(page)).toBe("Matches settings");
  });

  test("does not blame the last line because LF gets further, and links to the line ends that were chosen", async () => {
    const page = await open(await pageOf(MAIL));
    await page.fill("#input", "From: me\nSubject Hello\n\nHi\n");
    expect(await verdict(page)).toBe("Unexpected space at line 2, column 8");
    await page.uncheck("#crlf");
    expect(await verdict(page)).toBe("Ends too early, at line 5, column 1");
    expect(await texts(page, ".advice")).toEqual(["This rule needs CRLF line ends. Use CRLF"]);
    const linked = await open(await page.$eval("#share", (link) => link.href));
    expect([await verdict(linked), await linked.isChecked("#crlf")]).toEqual([await verdict(page), false]);
  });
});

describe.skipIf(!hasFirefox)("in Firefox, the page", () => {
  test("shows a URI's components as it is typed, and then an error", async () => {
    await writePages();
    const firefox = await launchFirefox();
    onTestFinished(() => firefox.close());
    const page = await firefox.newPage();
    await page.goto(pages.uri);
    await typeUri(page);
    await undoExample(page);
  });
});
