// What the page makes of a grammar and a config.

import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { hasBrowser } from "../support/browser.js";
import { installCli } from "../support/cli.js";
import { pageOf, rows, texts, typedIn, useChromium, verdict } from "./support.js";

describe.skipIf(!hasBrowser)("in Chromium, the page", () => {
  const open = useChromium();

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
