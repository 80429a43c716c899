// Finding one's way in the page, by pointer, finger and keyboard.

import { describe, expect, test } from "vitest";
import { hasBrowser } from "../support/browser.js";
import { boxOf, hashOf, PHONE, pages, rows, texts, typedIn, useChromium, verdict } from "./support.js";

describe.skipIf(!hasBrowser)("in Chromium, the page", () => {
  const open = useChromium();

  test("shows the skip link at the top on the first Tab", async () => {
    const page = await open(pages.uri);
    await page.keyboard.press("Tab");
    expect(await page.evaluate(() => [document.activeElement.className, scrollY])).toEqual(["skip", 0]);
    expect((await boxOf(page, ".skip")).y).toBeLessThan(50);
  });

  test("finds the rule of that very name, tells namesakes apart, and says when there is none", async () => {
    const page = await open(pages.settings);
    const search = page.getByLabel("Find a rule");
    for (const [typed, anchor] of Object.entries({
      Host: "Host",
      host: "host",
      SETTING: "setting",
      nu: "number-list",
    })) {
      await search.fill(typed);
      await search.press("Enter");
      expect(await hashOf(page)).toBe(`#rule-${anchor}`);
    }
    await search.fill("host");
    expect(await texts(page, "nav li:not([hidden])")).toEqual(["uri-host", "Host", "host names"]);
    expect(await texts(page, "option")).toContain("host (names)");
    await search.fill("nothing");
    expect(await texts(page, "#no-hits")).toEqual(["No rule's name has “nothing” in it."]);
  });

  test("on a phone, folds a row by its arrow, and Back returns from the rule to a shared link's box", async () => {
    const page = await open(`${pages.uri}#rule-URI?input=${encodeURIComponent("a://b:1/c")}`, PHONE);
    await expect.poll(async () => Math.round((await boxOf(page, "#try")).y)).toBeLessThan(50);
    const arrow = page.locator(".arrow").first();
    await arrow.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await arrow.boundingBox();
    expect(Math.min(width, height)).toBeGreaterThanOrEqual(44);
    await page.touchscreen.tap(x + width - 4, y + height / 2);
    await expect.poll(() => rows(page)).toEqual(["scheme a", "hier-part //b:1/c"]);
    expect(await hashOf(page)).toBe("#rule-URI");

    const isBoxInView = async () => (await boxOf(page, "#goto")).y > 0;
    await page.tap("#goto");
    await expect.poll(isBoxInView).toBe(false);
    await page.goBack();
    await expect.poll(isBoxInView).toBe(true);
    expect(await typedIn(page)).toBe("a://b:1/c");
  });

  test("says that a link's rule does not exist", async () => {
    const page = await open(`${pages.uri}#rule-hots?input=a`);
    expect(await page.getByRole("alert").textContent()).toBe("This page has no rule “hots”.");
    await page.click("nav a[href='#rule-host']");
    await expect.poll(() => texts(page, "[role=alert]")).toEqual([""]);
  });

  test("has one Tab stop for the tree, and arrow keys inside it", async () => {
    const page = await open(`${pages.uri}#rule-URI?input=${encodeURIComponent("a://b:1/c?d")}`);
    const focusAfter = async (key: string) => {
      await page.keyboard.press(key);
      return page.evaluate(() => document.activeElement.closest(".row")?.querySelector("a").textContent ?? "outside");
    };
    await page.focus("#goto");
    const walk = [
      "Tab scheme, ArrowDown hier-part, ArrowRight authority, ArrowRight host, ArrowLeft authority, ArrowLeft authority",
      "ArrowDown path-abempty, ArrowUp authority, ArrowRight authority, ArrowDown host, Tab outside, Shift+Tab host",
      "End query, Home scheme, Tab outside, Shift+Tab scheme",
    ].flatMap((line) => line.split(", ").map((step) => step.split(" ")));
    for (const [key, row] of walk) expect([key, await focusAfter(key)]).toEqual([key, row]);
    expect(await texts(page, "#backdrop mark")).toEqual(["a"]);
    await page.keyboard.press("Enter");
    expect(await hashOf(page)).toBe("#rule-scheme");
  });

  test("on a phone, has links for a finger, and Back returns from Try", async () => {
    const page = await open(pages.uri, PHONE);
    const button = page.getByLabel("Try authority");
    await button.scrollIntoViewIfNeeded();
    expect((await page.locator("#rule-authority dd a").first().boundingBox()).height).toBeGreaterThanOrEqual(44);
    const scrolled = () => page.evaluate(() => scrollY);
    const before = await scrolled();
    await button.tap();
    expect([await verdict(page), (await scrolled()) < 200]).toEqual(["Matches authority", true]);
    await page.goBack();
    await expect.poll(scrolled).toBe(before);
  });

  test("links uses both ways, and can be worked by keyboard alone", async () => {
    const page = await open(pages.uri, { viewport: { width: 1400, height: 800 } });
    expect(await texts(page, "#rule-authority dd a")).toEqual([
      "userinfo",
      "host",
      "port",
      "hier-part",
      "relative-part",
    ]);
    expect(await page.locator("#rule-authority svg a").first().getAttribute("href")).toBe("#rule-userinfo");

    const isFiltering = () => page.evaluate(() => document.activeElement.matches("[type=search]"));
    for (let presses = 0; presses < 16 && !(await isFiltering()); presses++) await page.keyboard.press("Tab");
    await page.keyboard.type("ipv4");
    expect(await texts(page, "nav li:not([hidden])")).toEqual(["IPv4address"]);
    for (const key of ["Enter", "Tab", "Enter", "ControlOrMeta+a"]) await page.keyboard.press(key);
    await page.keyboard.type("10.0.0.1");
    expect(await verdict(page)).toBe("Matches IPv4address");
  });

  test("fits a phone, and follows its light and dark", async () => {
    const page = await open(pages.uri, { viewport: { width: 360, height: 700 }, isMobile: true });
    await page.fill("#input", `data:${"x".repeat(500)}`);
    expect(await page.evaluate(() => [document.documentElement.scrollWidth, document.compatMode])).toEqual([
      360,
      "CSS1Compat",
    ]);
    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    expect(await background()).toBe("rgb(246, 247, 249)");
    await page.emulateMedia({ colorScheme: "dark" });
    expect(await background()).toBe("rgb(15, 18, 24)");
  });
});
