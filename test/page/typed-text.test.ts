// The page never loses what was typed into it.

import type { Page } from "playwright-core";
import { describe, expect, test } from "vitest";
import { hasBrowser } from "../support/browser.js";
import { choose, hashOf, pages, texts, typedIn, undoExample, useChromium, verdict } from "./support.js";

describe.skipIf(!hasBrowser)("in Chromium, the page", () => {
  const open = useChromium();

  test("opens a link's rule in any case, keeps typed text through Example and a reload, and links to it", async () => {
    const page = await open(`${pages.uri}#rule-ipv4address`);
    expect([await hashOf(page), await verdict(page)]).toEqual(["#rule-IPv4address", "Matches IPv4address"]);
    await choose(page, "query");
    await page.fill("#input", "a=1&b=%20+?#");
    await undoExample(page);
    const state = async (shown: Page) => [await shown.inputValue("#picker"), await shown.inputValue("#input")];
    await page.reload();
    expect(await state(page)).toEqual(["rule-query", "a=1&b=%20+?#"]);
    const linked = await open(await page.$eval("#share", (link) => link.href));
    expect(await state(linked)).toEqual(["rule-query", "a=1&b=%20+?#"]);
  });

  test("keeps typed text one click away, whatever replaces it", async () => {
    const page = await open(`${pages.uri}#rule-query`);
    const state = async () => [await page.inputValue("#picker"), await typedIn(page)];
    const bringBack = (text: string) => page.getByRole("button", { name: `Bring back ${text}` }).click();
    await page.fill("#input", "mine=1");
    for (const leave of [
      () => page.click("nav a[href='#rule-port']"),
      () => choose(page, "host"),
      () => page.reload(),
    ]) {
      await page.click("#example");
      await leave();
      expect(await typedIn(page)).not.toBe("mine=1");
      await bringBack("mine=1");
      expect([await state(), await texts(page, "#drafts button")]).toEqual([["rule-query", "mine=1"], []]);
    }

    // One link opens in the same document, and the other loads it anew.
    await page.goto(`${pages.uri}#rule-port?input=80`);
    await expect.poll(state).toEqual(["rule-port", "80"]);
    await page.goto(`${pages.uri}?again#rule-scheme?input=ldap`);
    expect(await texts(page, "#drafts code")).toEqual(["80", "mine=1"]);
    await bringBack("mine=1");
    expect([await state(), await texts(page, "#drafts code")]).toEqual([
      ["rule-query", "mine=1"],
      ["ldap", "80"],
    ]);
  });
});
