import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { loadGrammar } from "../generator/documents/load.js";
import { withHeader } from "../generator/project/provenance.js";
import { renderPage } from "../generator/tools/page/page.js";
import { hasBrowser, hasFirefox, launchBrowser, launchFirefox } from "./support/browser.js";
import { installCli } from "./support/cli.js";
import { freshFolder, readOwn } from "./support/files.js";
import { abnf } from "./support/generated.js";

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

/** As in RFC 5322, a field may hold a bare LF, so with LF line ends a whole mail reads as the start of its first field. */
const MAIL = `
message = *field [ CRLF *( VCHAR / SP / CRLF ) ]
field   = 1*ALPHA ":" *( VCHAR / SP / LF ) CRLF`;

const PHONE = { viewport: { width: 360, height: 700 }, isMobile: true, hasTouch: true };

const folder = freshFolder();
const pages = { uri: "", settings: "" };
let count = 0;

/** Writes a page, and gives its address. */
async function pageOf(text: string, name?: string, imports = []) {
  const { html } = await renderPage(await loadGrammar({ grammar: abnf(text, name), imports }));
  const path = join(folder, `${count++}.html`);
  writeFileSync(path, withHeader({ path, origin: [], text: html }));
  return pathToFileURL(path).href;
}

beforeAll(async () => {
  pages.uri = await pageOf(readOwn("abnf/rfc3986.abnf"));
  pages.settings = await pageOf(SETTINGS, "settings.abnf", [abnf("address = host\nhost = 1*ALPHA", "names.abnf")]);
});
afterAll(() => rmSync(folder, { recursive: true }));

const boxOf = (page: Page, selector: string) => page.locator(selector).boundingBox();
const choose = (page: Page, label: string) => page.getByLabel("Rule", { exact: true }).selectOption({ label });
const hashOf = (page: Page) => page.evaluate(() => location.hash);

// The helpers below use only what Playwright and Puppeteer have in common, since they run in both browsers.

const texts = (page: Page, selector: string) => page.$$eval(selector, (all) => all.map((one) => one.textContent));
const verdict = async (page: Page) => (await texts(page, "[role=status]"))[0];
const typedIn = (page: Page) => page.$eval("#input", (box) => box.value);
const rows = (page: Page) =>
  page.$$eval(".row", (all) =>
    all
      .filter((row) => row.checkVisibility())
      .map((row) =>
        Array.from(row.querySelectorAll(".name, code"), (part) => part.textContent.replace(/\s+/g, " ")).join(" "),
      ),
  );

async function pressInBox(page: Page, letter: string) {
  const modifier = process.platform === "darwin" ? "Meta" : "Control";
  await page.focus("#input");
  await page.keyboard.down(modifier);
  await page.keyboard.press(letter);
  await page.keyboard.up(modifier);
}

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

async function undoExample(page: Page) {
  const typed = await typedIn(page);
  await page.click("#example");
  expect(await verdict(page)).toMatch(/^Matches/);
  await pressInBox(page, "z");
  expect(await typedIn(page)).toBe(typed);
}

describe.skipIf(!hasBrowser)("in Chromium, the page", () => {
  let browser: Browser;

  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser?.close());

  /** The test fails if the page throws, opens a dialog or asks for any other file. */
  async function open(address: string, options: BrowserContextOptions = {}) {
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
  }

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

  test("of a config's module has its imports, patches and folded lines, and its cases as examples", async () => {
    const module = { grammar: "g.abnf", imports: ["i.abnf"], patches: ["p.abnf"], cases: ["c.jsonl"], unfold: true };
    const project = installCli()({
      "g.abnf": 'line = name ":" size\nsize = 1*DIGIT',
      "i.abnf": "name = 1*ALPHA",
      "p.abnf": 'size =/ "none"',
      "c.jsonl": '{"input":"!","matches":false}\n{"input":"Size:none"}\n{"input":"Si\\r\\n ze:42"}',
      "abnf2ts.config.json": JSON.stringify({
        modules: [
          { ...module, out: "a.ts" },
          { grammar: "i.abnf", out: "b.ts" },
        ],
      }),
    });
    expect(project.sh("abnf2ts doc --out a.html")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("add --module a.ts or --module b.ts"),
    });
    expect(project.sh("abnf2ts doc --module a.ts --out a.html")).toMatchObject({ status: 0 });
    const page = await open(pathToFileURL(join(project.cwd, "a.html")).href);
    expect([await typedIn(page), await verdict(page)]).toEqual(["Size:none", "Matches line"]);
    await page.click("#example");
    expect([await typedIn(page), await rows(page)]).toEqual(["Si\n ze:42", ["name Size", "size 42"]]);
    expect(await texts(page, "#backdrop mark")).toEqual(["Si", " ze", "42"]);
    await page.fill("#input", "Si\n ze:4!");
    expect(await verdict(page)).toBe('Unexpected "!" at line 2, column 6');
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

  test("keeps markup in the grammar, its name and the box as text", async () => {
    const markup = "</script></pre></svg><!--<script><img src=x onerror=alert(1)>&lt;{{x}}*/";
    const name = "--><img src=x onerror=alert(1)>&lt;.abnf";
    const rule = `input = %s"${markup}" rest ; ${markup}`;
    const page = await open(
      await pageOf(`; ${markup}\n${rule}\nrest = *VCHAR\nprose = <img src=x onerror=alert(1)>`, name),
    );
    expect([await page.title(), ...(await texts(page, "h1"))]).toEqual([name, name]);
    expect(await texts(page, "#rule-input :is(.about, pre)")).toEqual([markup, rule]);
    expect(await texts(page, "#rule-input svg text")).toEqual([`%s"${markup.slice(0, 56)}…`, "rest"]);
    expect(await texts(page, "#rule-prose svg text")).toEqual(["<img src=x onerror=alert(1)>"]);
    expect(await page.inputValue("#input")).toContain(markup);

    await page.fill("#input", `${markup}<b>bold</b>`);
    expect(await texts(page, ".row code")).toEqual(["<b>bold</b>"]);
    await page.fill("#input", markup.slice(0, -1));
    expect(await texts(page, "#backdrop")).toEqual([markup.slice(0, -1)]);
    expect([await page.locator("img, b").count(), await page.locator("script").count()]).toEqual([0, 3]);
  });

  test("notes the rules that cannot be tried, and takes CRLF and deep nesting in the others", async () => {
    const page = await open(
      await pageOf('link = host\nhost = <host, see [RFC3986]>\nlines = 2( nest CRLF )\nnest = "(" [ nest ] ")"'),
    );
    expect(await page.locator("#rule-host svg, #rule-link svg").count()).toBe(2);
    expect(await texts(page, ".note")).toEqual([
      expect.stringMatching(/cannot be tried.*host/),
      expect.stringContaining("defined in RFC 3986"),
    ]);
    expect(await texts(page, "option")).toEqual(["lines", "nest", "CR", "CRLF", "LF"]);

    expect([await verdict(page), await page.isChecked("#crlf")]).toEqual(["Matches lines", true]);
    await page.fill("#input", `()\n${"(".repeat(5000)}${")".repeat(5000)}\n`);
    expect([await verdict(page), await page.locator(".row").count()]).toEqual(["Matches lines", 42]);
    await page.locator("[aria-expanded] code").last().click();
    await expect.poll(() => page.locator(".row").count()).toBe(43);
  });
});

describe.skipIf(!hasFirefox)("in Firefox, the page", () => {
  test("shows a URI's components as it is typed, and then an error", async () => {
    const firefox = await launchFirefox();
    onTestFinished(() => firefox.close());
    const page = await firefox.newPage();
    await page.goto(pages.uri);
    await typeUri(page);
    await undoExample(page);
  });
});
