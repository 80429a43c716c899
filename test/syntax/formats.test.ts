import { mkdirSync, rmSync, symlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { readSource } from "../../generator/cli/files.js";
import { compileParser } from "../../generator/compiler/emit/in-memory.js";
import { describeDocument, findAbnf } from "../../generator/documents/finding/index.js";
import { loadGrammar } from "../../generator/documents/load.js";
import { readAbnf } from "../../generator/grammar/syntax/reader.js";
import { checkGrammar } from "../../generator/tools/lint/check.js";
import { dataSource, hasData } from "../support/data.js";
import { checkout, freshFolder, writeFiles } from "../support/files.js";

const oneLine = (text) => text.replace(/\s+/g, " ").trim();
const definitionsOf = async (source) => (await findAbnf(source)).flatMap((excerpt) => readAbnf(excerpt).definitions);
const rulesOf = async (source) => (await findAbnf(source)).map(({ text }) => oneLine(text));
const marked = ({ source, start, end }) => source.text.slice(start, end);

/** The rules, which must be the same when the file is saved on Windows. */
async function rulesIn(name, text) {
  const rules = await rulesOf({ name, text });
  expect(await rulesOf({ name, text: `\uFEFF${text.replaceAll("\n", "\r\n")}` })).toEqual(rules);
  return rules;
}

test.each([
  ["fence-in-list.md", "value", ["1", "abc", "?"], []],
  ["arrow-in-comment.md", "value", ["1"], ["abc"]],
  ["include.md", "value", ["1", "abc"], []],
  ["include.xml", "value", ["1", "abc"], []],
  ["markers.xml", "value", ["1"], []],
  ["folded.txt", "value", ["1", "abc"], []],
  ["spec.html", "seat", ["B-12"], ["B-"]],
  ["bars-and-underscores.abnf", "door_code", ["red1234"], ["red"]],
  ["asn1-beside-abnf.txt", "ticket", ["(top=3)"], ["(top)"], ["shelfname.abnf"]],
])("%s gives its %s", async (file, rule, good, bad, imports = []) => {
  const read = (name) => readSource(join(checkout, "test/syntax/cases", name));
  const grammar = await loadGrammar({ grammar: read(file), imports: imports.map(read) });
  expect([...good, ...bad].filter(compileParser(grammar, rule).is)).toEqual(good);
  expect((await checkGrammar(grammar)).filter(({ severity }) => severity === "error")).toEqual([]);
});

describe("Markdown", () => {
  test.each([
    ["an ordered list in a quote", '> 1. ```abnf\n>    a = "x"\n>      / "y"\n>    ```\n'],
    ["a list indented with a tab", '-\t```abnf\n\ta = "x"\n\t  / "y"\n\t```\n'],
    ["a fence straight after a tag", '<figure>\n~~~ abnf\na = "x"\n\n  / "y"\n~~~\n</figure>\n'],
    ["a fence that is never closed", '```abnf\na = "x" / "y"'],
    ["a pre element", 'Text\n\n<pre class="abnf">\na = &quot;x" / "y"\n</pre>\n'],
    ["a comment with a fence open in it", '{::comment}\n```\n{:/}\n\n```abnf\na = "x" / "y"\n```\n'],
    [
      "a comment after a paragraph",
      'Text\n{::comment}\n\n```abnf\nb = a\n```\n{:/comment}\n```abnf\na = "x" / "y"\n```\n',
    ],
    ["kramdown's end in an HTML comment", '<!--\n{:/}\n```abnf\nb = a\n```\n-->\n```abnf\na = "x" / "y"\n```\n'],
    ["front matter with indented text", '---\ntitle: T\n\n    b = DIGIT\n--- abstract\n```abnf\na = "x" / "y"\n```\n'],
  ])("%s", async (_, text) => {
    expect(await rulesIn("doc.md", text)).toEqual(['a = "x" / "y"']);
  });

  test("a fence keeps a line that starts like a tag or a definition", async () => {
    expect(await rulesIn("doc.md", "```abnf\na = b\n  <c> <d\n  : e>\n```\n")).toEqual(["a = b <c> <d : e>"]);
  });

  test("a block may go on with the rule before it", async () => {
    const text = '```abnf\nAb = "x"\n```\n\nAnd:\n\n```abnf\n  / "y"\n  / "z"\nc = Ab\n```\n';
    expect(await rulesIn("doc.md", text)).toEqual(['Ab = "x"', 'Ab =/ "y" / "z"', "c = Ab"]);
  });
});

describe("code in an RFC", () => {
  const note = (strategy) => `=== NOTE: '${strategy}' line wrapping per RFC 8792 ===\n\n`;
  const FORMATS = {
    "doc.txt": (code) => `Request for Comments: 9999\n\n${code.replace(/^(?=.)/gm, "   ")}`,
    "doc.xml": (code) => `<rfc><sourcecode type="abnf"><![CDATA[\n${code}]]></sourcecode></rfc>`,
    "doc.md": (code) => `~~~ abnf\n${code}~~~\n`,
    "doc.html": (code) => `<pre>\n${code.replaceAll("<", "&lt;")}</pre>`,
  };

  describe.each(Object.entries(FORMATS))("%s", (name, wrap) => {
    test.each([
      [`${note("\\")}a = 1*DI\\\n    GIT "x \\\ny"\n`, 'a = 1*DIGIT "x y"'],
      [`${note("\\\\")}a = DIGIT "x\\\n   \\ y" ; \\\n  / b\n`, 'a = DIGIT "x y" ; \\ / b'],
      ["a = DIGIT ; \\\n  / b\n", "a = DIGIT ; \\ / b"],
      ['<CODE BEGINS>\n file "a.abnf"\na = DIGIT\n<CODE ENDS>\n', "a = DIGIT"],
      ["<CODE BEGINS> a = DIGIT <CODE ENDS>\n", "a = DIGIT"],
    ])("%j", async (code, rule) => {
      expect(await rulesIn(name, wrap(code))).toEqual([rule]);
    });
  });

  test("a folded ABNF file keeps its positions", async () => {
    const [{ body }] = await definitionsOf({ name: "g.abnf", text: `; ${note("\\")}a = b \\\n   target\n` });
    expect(marked(body.items[1].span)).toBe("target");
  });
});

describe("HTML", () => {
  test.each([
    ['<pre class="nohighlight">a = 1*DIGIT</pre>', ["a = 1*DIGIT"]],
    ['<pre><code class="hljs language-abnf">a = "x"</code></pre>', ['a = "x"']],
    ['<div class="lang-abnf9110 sourcecode"><pre>a = "x"</pre><a class="pilcrow">¶</a></div>', ['a = "x"']],
    ['<p>The grammar is:<pre>a = "x"</pre><p>Say:<pre>b = "y"</pre>', ['a = "x"']],
    ['<pre class="example">a = 1*DIGIT</pre><pre highlight=js>b = DIGIT</pre><p>c = DIGIT', []],
    ["<pre>a = <del>ALPHA</del><ins>DIGIT</ins><br>b&nbsp;= &lt;a&gt;</pre>", ["a = DIGIT", "b = <a>"]],
    ["<xmp>a = <b> DIGIT</xmp>", ["a = <b> DIGIT"]],
    [
      "<!-- <pre>a = DIGIT</pre> --><script>'<pre>b = DIGIT</pre>'</script><template><pre>c = DIGIT</pre></template>",
      [],
    ],
    ['<pre>Name ::= #x20 | #xD7FF\nFlag ::= "y" | "n"</pre>', []],
  ])("%s", async (body, rules) => {
    expect(await rulesIn("saved", `<!-- saved -->\n<!DOCTYPE html>\n${body}`)).toEqual(rules);
  });

  test.each(["\n", "\r\n"])("has positions, sections, an identity and references with %j", async (end) => {
    const text = `<html><meta name="rfc.number" content="9999"><h2>Abstract</h2><h3><a>2.1. </a>Inner 😀</h3>
      <pre>\nfirst = &quot;😀&amp;&quot; DIGIT\n  / <a href="#t">target</a> last</pre><h2>Appendix A. More</h2><pre>b = ALPHA</pre>
      <dl><dt>[URI]<dd>Someone, "Beyond RFC 1", <a>RFC 3986</a><dt>[IRI]<dd><a href="/rfc/rfc3987">IRIs</a></dl>`;
    const source = { name: "doc", text: text.replaceAll("\n", end) };
    const [first, second] = await definitionsOf(source);
    const [left, right] = first.body.items.map(({ items }) => items.at(-1).span);
    expect([first.span, left, right].map(marked)).toEqual(["first", "DIGIT", "last"]);
    expect([first.section, second.section]).toEqual([
      { number: "2.1", title: "Inner 😀" },
      { number: "A", title: "More" },
    ]);
    const { id, references } = await describeDocument(source);
    expect([id, ...references.values()]).toEqual(["RFC9999", "RFC3986", "RFC3987"]);
  });

  test("Bikeshed has fences and headings of both kinds", async () => {
    const text = `<pre class=metadata>\nTitle: T\n</pre>\n\nOne {#one}\n===\n\n<div>\n      \`\`\`abnf\n      a = "<!--" <b>\n      \`\`\`\n</div>
<h3 id=two>Two</h3>\n\n    <pre highlight=abnf>\n    b = <a>"y"</a>\n    </pre>\n\n    c = DIGIT\n`;
    expect(await rulesIn("index.bs", text)).toEqual(['a = "<!--" <b>', 'b = "y"']);
    expect((await definitionsOf({ name: "saved", text })).map(({ section }) => section.number)).toEqual(["1", "1.1"]);
  });

  test.skipIf(!hasData)("an older RFC's page gives the rules of its text", async () => {
    const source = dataSource("rfc/rfc3986.txt");
    const pages = source.text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").split("\f");
    const linked = pages.map((page) => page.replace(/\[Page \d+\]|RFC \d+/g, '<span class="grey">$&</span>'));
    const page = { name: "page", text: `<pre>${linked.join('</pre><hr><pre class="newpage">')}</pre>` };
    expect(await rulesOf(page)).toEqual(await rulesOf(source));
    expect((await describeDocument(page)).id).toBe("RFC3986");
  });
});

describe("includes", () => {
  /** The first file is the document. They are all in a folder that has `outside.abnf` beside it. */
  function saved(files) {
    const root = freshFolder();
    onTestFinished(() => rmSync(root, { recursive: true }));
    const folder = join(root, "draft");
    writeFiles(root, { "outside.abnf": "secret = DIGIT" });
    writeFiles(folder, { "sub/a.abnf": 'a = "x"', ...files });
    return { folder, source: readSource(join(folder, Object.keys(files)[0])) };
  }
  const told = async ({ source }) =>
    (await loadGrammar({ grammar: source })).diagnostics.map(({ severity, message }) => `${severity}: ${message}`);
  const fence = (path, label = "abnf") => `~~~ abnf\nb = DIGIT\n~~~\n\n~~~ ${label}\n{::include ${path}}\n~~~\n`;

  test.each([
    { "d.xml": '<rfc xmlns:xi="x"><artwork type="abnf"><xi:include parse="text" href="sub/a.abnf"/></artwork></rfc>' },
    { "d.xml": '<!DOCTYPE rfc [<!ENTITY a SYSTEM "sub/a.abnf">]><rfc><artwork type="abnf">&a;</artwork></rfc>' },
    { "d.xml": '<rfc><xi:include href="sub/s.xml"/></rfc>', "sub/s.xml": '<t><artwork type="abnf" src="a.abnf"/></t>' },
    { "d.xml": '<rfc><?rfc include="s.xml"?></rfc>', "s.xml": '<t/><artwork type="abnf" src="./sub/a.abnf"/>' },
    { "d.md": "Text\n{::include sub/s.md}\n", "sub/s.md": "~~~ abnf\n{::include-fold sub/a.abnf}\n~~~" },
    {
      "d.html": '<section data-include="sub/s.html"></section>',
      "sub/s.html": '<pre class=abnf data-include="a.abnf">',
    },
    { "d.bs": "<pre class=include-code>\npath: sub/a.abnf\nhighlight: abnf\n</pre>" },
    {
      "d.bs": "<pre class=include>\npath: s.bs\n</pre>",
      "s.bs": "<pre class='include-raw abnf'>path: sub/a.abnf</pre>",
    },
  ])("%j", async (files) => {
    const definitions = await definitionsOf(saved(files).source);
    expect(definitions.map(({ abnf, span }) => [abnf, basename(span.source.name)])).toEqual([['a = "x"', "a.abnf"]]);
  });

  test("an included part's sections are counted with the document's", async () => {
    const { source } = saved({
      "d.md": "# One\n\n{::include s.md}\n\n# Three\n\n    b = ALPHA",
      "s.md": "# Two\n\n    a = DIGIT",
    });
    expect((await definitionsOf(source)).map(({ section }) => section.number)).toEqual(["2", "3"]);
  });

  test.each([
    ["../outside.abnf", "it is not in or below the document's folder"],
    ["sub/../../outside.abnf", "it is not in or below the document's folder"],
    ["/outside.abnf", "only a relative path is followed"],
    ["https://example.invalid/a.abnf", "nothing is fetched"],
    ["gone.abnf", "no such file"],
    ["sub", "it is not a regular file"],
    ["d.md", "it includes itself"],
  ])("%s is an error that names it", async (path, reason) => {
    const [error] = await told(saved({ "d.md": fence(path) }));
    expect(error).toContain(`error: cannot include ${path}: `);
    expect(error).toContain(reason);
  });

  test.skipIf(process.platform === "win32")("a link is followed only within the folder", async () => {
    const made = saved({
      "d.md": fence("in.abnf"),
      "file.md": fence("out.abnf"),
      "folder.md": fence("up/x/../outside.abnf"),
    });
    mkdirSync(join(made.folder, "../x"));
    for (const [name, target] of Object.entries({ "in.abnf": "sub/a.abnf", "out.abnf": "../outside.abnf", up: ".." })) {
      symlinkSync(target, join(made.folder, name));
    }
    expect(await told(made)).toEqual([]);
    for (const name of ["file.md", "folder.md"]) {
      expect(await told({ source: readSource(join(made.folder, name)) })).toEqual([
        expect.stringMatching("a link leads out"),
      ]);
    }
  });

  test("what only might be ABNF is a warning, and what cannot be is passed over", async () => {
    expect(await told(saved({ "d.md": fence("../notes.txt", "") }))).toEqual([
      expect.stringMatching(/^warning: .*notes/),
    ]);
    expect(await told(saved({ "d.md": fence("../example.txt", "json") }))).toEqual([]);
    const rest = '<artwork src="../a.svg"/><references><xi:include href="https://example.invalid/r.xml"/></references>';
    expect(await told(saved({ "d.xml": `<rfc><artwork>a = DIGIT</artwork>${rest}</rfc>` }))).toEqual([]);
  });

  test("a document given as text has none, and one that was read is still plain data", async () => {
    const source = structuredClone(saved({ "d.md": fence("sub/a.abnf") }).source);
    expect(await told({ source })).toEqual([
      expect.stringMatching("cannot include sub/a.abnf: the document was given as text"),
    ]);
  });

  test("cycles, and includes that multiply, are refused", async () => {
    const cycle = { "d.md": "{::include a.md}", "a.md": "{::include b.md}", "b.md": "{::include a.md}" };
    expect(await told(saved(cycle))).toEqual(["error: cannot include a.md: it includes itself"]);
    const levels = Array.from({ length: 12 }, (_, n) => [
      `${n}.md`,
      n < 11 ? `{::include ${n + 1}.md}\n`.repeat(9) : "",
    ]);
    expect(await told(saved(Object.fromEntries(levels)))).toEqual([expect.stringMatching("at most 1000 includes")]);
    const large = { "d.md": "~~~ abnf\n{::include big}\n~~~\n".repeat(20), big: `;${"x".repeat(1e6)}` };
    expect(await told(saved(large))).toEqual([expect.stringMatching("characters with its includes")]);
  });
});
