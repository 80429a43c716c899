import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { loadGrammar } from "../generator/grammar/load.js";
import { renderPage } from "../generator/page/page.js";
import { withHeader } from "../generator/project/provenance.js";
import { hasBrowser, launchBrowser } from "./support/browser.js";
import { readOwn } from "./support/files.js";
import { abnf } from "./support/generated.js";

async function htmlOf(text: string, name?: string) {
  return withHeader({
    path: "page.html",
    origin: [],
    text: (await renderPage(await loadGrammar({ grammar: abnf(text, name) }))).html,
  });
}

const texts = (page: Page, selector: string) => page.locator(selector).allTextContents();
const verdict = (page: Page) => page.getByRole("status").textContent();

describe.skipIf(!hasBrowser)("in a browser, the page", () => {
  let browser: Browser;
  let uriPage: string;

  beforeAll(async () => {
    const grammar = readOwn("abnf/rfc3986.abnf");
    [browser, uriPage] = await Promise.all([launchBrowser(), htmlOf(grammar)]);
  });
  afterAll(() => browser?.close());

  /** The test fails if the page throws, opens a dialog or asks for any other file. */
  async function open(html: string, options: BrowserContextOptions = {}) {
    const page = await browser.newPage({ offline: true, ...options });
    const trouble: string[] = [];
    page.on("pageerror", (error) => trouble.push(error.message));
    page.on("request", (request) => trouble.push(request.url()));
    page.on("dialog", (dialog) => trouble.push(dialog.message()) && dialog.dismiss());
    onTestFinished(async () => {
      await page.close();
      expect(trouble).toEqual([]);
    });
    await page.setContent(html);
    return page;
  }

  test("shows a URI's components as it is typed, and then an error", async () => {
    const page = await open(uriPage);
    expect(await verdict(page)).toBe("Matches URI-reference");
    await page.getByLabel("Rule", { exact: true }).selectOption({ label: "URI" });
    await page.fill("#input", "");
    await page.keyboard.type("ldap://1.2.3.4.example:389/c=GB?one");
    expect(await verdict(page)).toBe("Matches URI");
    expect(await texts(page, "#backdrop mark")).toEqual(["ldap", "1.2.3.4.example", "389", "c=GB", "one"]);
    const rows = await page.locator("#details tr").allInnerTexts();
    expect(rows.map((row) => row.replace(/\s+/g, " "))).toEqual([
      "scheme ldap",
      "hierPart //1.2.3.4.example:389/c=GB",
      "authority 1.2.3.4.example:389",
      "host › regName 1.2.3.4.example",
      "port 389",
      "pathAbempty /c=GB",
      "segment c=GB",
      "query one",
    ]);

    await page.keyboard.type("%4");
    expect(await verdict(page)).toBe("Ends too early, at column 38");
    await page.keyboard.type("😀!");
    expect(await verdict(page)).toBe('Unexpected "😀" at column 38');
    expect(await texts(page, "#backdrop mark")).toEqual(["😀"]);
    expect(await texts(page, "#details code")).toEqual(['"0"-"9"', '"A"-"F"', '"a"-"f"']);
  });

  test("links uses both ways, and can be worked by keyboard alone", async () => {
    const page = await open(uriPage, { viewport: { width: 1400, height: 800 } });
    expect(await texts(page, "#rule-authority dd a")).toEqual([
      "userinfo",
      "host",
      "port",
      "hier-part",
      "relative-part",
    ]);
    expect(await page.locator("#rule-authority svg a").first().getAttribute("href")).toBe("#rule-userinfo");

    const isFiltering = () => page.evaluate(() => document.activeElement.matches("[type=search]"));
    for (let presses = 0; presses < 12 && !(await isFiltering()); presses++) await page.keyboard.press("Tab");
    await page.keyboard.type("ipv4");
    expect(await texts(page, "nav li:visible")).toEqual(["IPv4address"]);
    for (const key of ["Enter", "Tab", "Enter", "ControlOrMeta+a"]) await page.keyboard.press(key);
    await page.keyboard.type("10.0.0.1");
    expect(await verdict(page)).toBe("Matches IPv4address");
  });

  test("fits a phone, and follows its light and dark", async () => {
    const page = await open(uriPage, { viewport: { width: 360, height: 700 }, isMobile: true });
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

  test("keeps markup in the grammar, its name and the box as text", async () => {
    const markup = "</script></pre></svg><!--<script><img src=x onerror=alert(1)>&lt;{{x}}*/";
    const name = "--><img src=x onerror=alert(1)>&lt;.abnf";
    const rule = `input = %s"${markup}" rest ; ${markup}`;
    const page = await open(
      await htmlOf(`; ${markup}\n${rule}\nrest = *VCHAR\nprose = <img src=x onerror=alert(1)>`, name),
    );
    expect([await page.title(), ...(await texts(page, "h1"))]).toEqual([name, name]);
    expect(await texts(page, "#rule-input :is(.about, pre)")).toEqual([markup, rule]);
    expect(await texts(page, "#rule-input svg text")).toEqual([`%s"${markup.slice(0, 56)}…`, "rest"]);
    expect(await texts(page, "#rule-prose svg text")).toEqual(["<img src=x onerror=alert(1)>"]);
    expect(await page.inputValue("#input")).toContain(markup);

    await page.fill("#input", `${markup}<b>bold</b>`);
    expect(await texts(page, "#details td")).toEqual(["<b>bold</b>"]);
    await page.fill("#input", markup.slice(0, -1));
    expect(await texts(page, "#backdrop")).toEqual([`${markup.slice(0, -1)}\n`]);
    expect([await page.locator("img, b").count(), await page.locator("script").count()]).toEqual([0, 3]);
  });

  test("notes the rules that cannot be tried, and takes CRLF and deep nesting in the others", async () => {
    const page = await open(
      await htmlOf('link = host\nhost = <host, see [RFC3986]>\nlines = 2( nest CRLF )\nnest = "(" [ nest ] ")"'),
    );
    expect(await page.locator("#rule-host svg, #rule-link svg").count()).toBe(2);
    expect(await texts(page, ".note")).toEqual([
      expect.stringMatching(/cannot be tried.*host/),
      expect.stringContaining("defined in RFC 3986"),
    ]);
    expect(await texts(page, "option")).toEqual(["lines", "nest", "CR", "CRLF", "LF"]);

    expect([await verdict(page), await page.isChecked("#crlf")]).toEqual(["Matches lines", true]);
    await page.fill("#input", `()\n${"(".repeat(600)}${")".repeat(600)}\n`);
    expect([await verdict(page), await page.locator("#details tr").count()]).toEqual(["Matches lines", 500]);
    await page.uncheck("#crlf");
    expect(await verdict(page)).toBe('Unexpected "\\n" at line 1, column 3');
  });
});
