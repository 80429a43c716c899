// From the published documents and the real errata feed.

import { describe, expect, test } from "vitest";
import { compileParser } from "../../generator/compiler/emit/in-memory.js";
import { loadGrammar } from "../../generator/documents/load.js";
import { installCli } from "../support/cli.js";
import { dataPath, dataRecords, dataSource, hasData } from "../support/data.js";
import { generateModule } from "../support/generated.js";

const newProject = installCli();
const rfc = (name) => `"${dataPath("rfc", name)}"`;
const feed = (number) => `"${dataPath("errata", `rfc${number}.json`)}"`;

describe.skipIf(!hasData)("published documents", () => {
  test("RFC 3986 generates as it is, and what is extracted from it equals the shipped grammar", () => {
    const { sh } = newProject();
    expect(sh(`abnf2ts generate ${rfc("rfc3986.txt")} --rule URI --out uri.js`).status).toBe(0);
    expect(sh(`node -p 'require("./uri.js").parseUri("http://1.1.1.10/").hierPart.authority.host.kind'`).stdout).toBe(
      "IPv4address\n",
    );
    expect(
      sh(`abnf2ts extract ${rfc("rfc3986.txt")} > x.abnf && abnf2ts diff x.abnf "${process.cwd()}/abnf/rfc3986.abnf"`),
    ).toMatchObject({
      status: 0,
      stdout: "36 rules the same (proven)\n",
    });
  });

  test("the effects of RFC 3986's errata on URI-reference", () => {
    const errata = JSON.parse(
      newProject().sh(`abnf2ts errata ${rfc("rfc3986.txt")} ${feed(3986)} --rule URI-reference --json`).stdout,
    );
    const same = { verdict: "same" };
    expect(
      Object.fromEntries(errata.filter(({ effect }) => effect).map(({ id, effect }) => [id, effect.rules[0]])),
    ).toMatchObject({
      2033: same,
      2717: same,
      4393: same,
      4394: same,
      3330: { verdict: "wider", gained: "##" },
      4942: { verdict: "narrower", lost: "//!" },
      5428: { verdict: "wider", gained: "//:a" },
    });
    expect(errata.filter(({ outcome }) => outcome === "no-rule")).toHaveLength(10);
    expect(errata.filter(({ effect, status }) => effect && status === "Verified")).toEqual([]);
  });

  test("RFC 5322's verified errata make two more addresses match", () => {
    const cases = dataRecords("suites/email.jsonl").filter(({ name }) =>
      ["tests.xml#89", "tests.xml#149"].includes(name),
    );
    const { sh } = newProject({ 0: cases[0].input, 1: cases[1].input });
    sh(`abnf2ts errata ${rfc("rfc5322.txt")} ${feed(5322)} --verified > verified.abnf`);
    const statuses = (patch) =>
      [0, 1].map((file) => sh(`abnf2ts match ${rfc("rfc5322.txt")} ${patch} --rule addr-spec --file ${file}`).status);
    expect([statuses(""), statuses("--patch verified.abnf")]).toEqual([
      [1, 1],
      [0, 0],
    ]);
  });

  const HTTP = ["rfc3986.txt", "rfc4647.txt", "rfc5646.txt", "rfc5322.txt"];
  test.each([
    ["rfc3987.txt", "IRI", [], "http://例え.jp/ä", "http://a/ b"],
    ["rfc5322.txt", "addr-spec", [], "a(b(c))@d.e", "a(b@d"],
    ["rfc5646.txt", "Language-Tag", [], "zh-Hant", "zh-"],
    ["rfc3339.txt", "date-time", [], "1985-04-12T23:20:50.52Z", "19850412T232050Z"],
    ["rfc6570.txt", "URI-Template", [], "/a{?b,c*}", "{a"],
    ["rfc8259.txt", "JSON-text", [], '{"a":[1,"😀"]}', "[1,]"],
    ["rfc9535.txt", "jsonpath-query", [], "$.a[?@.b<1]", "$.[0]"],
    ["rfc9112.txt", "request-line", ["rfc9110.txt", ...HTTP], "GET http://a/b?c HTTP/1.1", "GET  / HTTP/1.1"],
  ])("%s: %s", async (file, rule, imports, valid, invalid) => {
    const grammar = await loadGrammar({
      grammar: dataSource(`rfc/${file}`),
      imports: imports.map((name) => dataSource(`rfc/${name}`)),
    });
    const { parse, is } = compileParser(grammar, rule);
    expect([parse(valid).text, is(invalid)]).toEqual([valid, false]);
  });

  test.each(["txt", "xml"])("RFC 9110's Accept, from %s, has ranges with weights", async (format) => {
    const { parseAccept } = await generateModule({ grammar: dataSource(`rfc/rfc9110.${format}`), rules: ["Accept"] });
    expect(parseAccept("text/html;q=0.8, , */*").items).toMatchObject([
      {
        mediaRange: {
          type: "text",
          subtype: "html",
          parameters: { parameter: [] },
        },
        weight: { qvalue: "0.8" },
      },
      { text: "*/*" },
    ]);
  });

  test("RFC 8141 needs the one-line patch that its error suggests", () => {
    const { sh } = newProject({ "fix.abnf": "alphanum = ALPHA / DIGIT" });
    const match = `abnf2ts match ${rfc("rfc8141.txt")} --import ${rfc("rfc3986.txt")} --rule namestring --input urn:example:a`;
    expect(sh(match)).toMatchObject({ status: 2, stderr: expect.stringMatching(/hint: .*--patch.*alphanum/) });
    expect(sh(`${match} --patch fix.abnf`)).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('"nid":"example"'),
    });
  });
});
