import { describe, expect, test } from "vitest";
import { erratum, feed, newProject, rfc } from "./support.js";

const PUBLISHED = {
  ...rfc(10, 'pair = key "=" value ; value is from [RFC11]\nkey = 1*ALPHA\nword = 2"w"', { normative: [11] }),
  ...rfc(11, 'value = word *( "." word )\nword = 1*DIGIT\nunused = 1*BIT'),
  ...rfc(20, 'plain = 1*DIGIT\nvague = "(" note ")"\nnote = <whatever the sender likes>'),
};
const WORD = erratum(7, 11, "word = 1*DIGIT", "word = 1*3DIGIT");

describe("add", () => {
  test("it saves what is needed, and a second run changes nothing", async () => {
    const project = newProject({ ...PUBLISHED, ...feed(WORD, erratum(8, 11, "unused = 1*BIT", "unused = 2*BIT")) });
    await project.add(10);
    expect(Object.keys(project.snapshot())).toEqual([
      "abnf/rfc10.txt",
      "abnf/rfc11-erratum-7.abnf",
      "abnf/rfc11.txt",
      "abnf2ts.config.json",
      "generated/rfc10.ts",
    ]);
    // The erratum is to RFC 11's "word", and not to RFC 10's.
    const { isPair, isWord } = project.module(10);
    expect([isPair("a=123"), isPair("a=1234"), isWord("ww")]).toEqual([true, false, true]);
    expect((await project.add(10)).changed).toEqual([]);
    expect((await project.generate({ check: true })).changed).toEqual([]);
  });

  test("the config keeps its comments, line ends and settings", async () => {
    const config =
      '\uFEFF{\r\n\t// ours\r\n\t"modules": [\r\n\t\t{ "grammar": "a.abnf", "out": "a.ts" }, // first\r\n\t],\r\n}\r\n';
    const project = newProject(PUBLISHED, { "abnf2ts.config.json": config, "a.abnf": 'a = "a"' });
    await project.add(10, { rules: ["key"] });
    const edited = project
      .read("abnf2ts.config.json")
      .replace('"key"', '"key" /* kept */')
      .replace('"rules"', '"positions": true, "rules"');
    project.write({ "abnf2ts.config.json": edited });
    const { module } = await project.add(10, { rules: ["pair", "KEY"] });
    expect(module).toMatchObject({ rules: ["key", "pair"], imports: ["abnf/rfc11.txt"], positions: true });
    const text = project.read("abnf2ts.config.json");
    for (const part of ["\uFEFF", "// ours", "// first", "/* kept */"]) expect(text).toContain(part);
    expect(text).not.toMatch(/[^\r]\n/);
    expect((await project.generate()).changed).toEqual([expect.stringMatching(/a\.ts$/)]);
  });

  test("a file that the user changed is used, and never replaced", async () => {
    const project = newProject(
      { ...PUBLISHED, ...feed(WORD) },
      {
        "abnf/rfc11.txt": PUBLISHED["rfc11.txt"].replace('"."', '"-"'),
        "abnf/rfc11-erratum-7.abnf": "word = 2DIGIT\n",
      },
    );
    const before = project.snapshot();
    // The patch does not say that it is the erratum, so that is not reported as applied.
    expect(await project.add(10)).toMatchObject({ errata: [], diagnostics: [{ code: "erratum-not-applied" }] });
    expect(project.snapshot()).toMatchObject(before);
    expect(["a=12-34", "a=12.34", "a=1"].map((input) => project.module(10).isPair(input))).toEqual([
      true,
      false,
      false,
    ]);
  });

  test("rules that reach a gap wait, and generate takes them up once it is filled", async () => {
    const project = newProject(PUBLISHED);
    expect(await project.add(20)).toMatchObject({ generated: ["plain"], pending: ["vague"], gaps: [{ name: "note" }] });
    const gaps = project.read("abnf/rfc20-gaps.abnf");
    expect(gaps).toContain("; | note = <whatever the sender likes>\n; note = ...\n");
    expect(await project.generate()).toMatchObject({ changed: [], diagnostics: [{ code: "pending-rule" }] });
    expect((await project.add(20)).changed).toEqual([]);

    project.write({ "abnf/rfc20-gaps.abnf": `${gaps}note = 1*ALPHA` });
    expect((await project.generate()).diagnostics).toEqual([]);
    expect(project.module(20).isVague("(hi)")).toBe(true);
    expect(await project.add(20)).toMatchObject({ changed: [], pending: [] });
  });

  test("a section gives its own rules, but not to a module that has others", async () => {
    const project = newProject(rfc(30, "first = 1*DIGIT\n\n2.  More Syntax\n\nsecond = 1*ALPHA"));
    expect((await project.add(30, { sections: ["2"] })).generated).toEqual(["second"]);
    project.write({ "abnf2ts.config.json": project.read("abnf2ts.config.json").replace(/"sections": [^\]]*\],/, "") });
    await expect(project.add(30, { sections: ["1"] })).rejects.toThrow('"second", which is from another section');
  });

  test("a rule in the gaps file can cite another RFC", async () => {
    const project = newProject(PUBLISHED, { "abnf/rfc20-gaps.abnf": "note = <value, see RFC 11>\n" });
    expect((await project.add(20)).pending).toEqual([]);
    expect(project.module(20).isVague("(1.2)")).toBe(true);
  });

  test.each([
    ["an RFC that is not there", 99, {}, /has no RFC 99/],
    ["an RFC without rules", 30, {}, /no ABNF/],
    ["a document that is another", 31, {}, /says that it is RFC 10/],
    ["a rule that is not there", 10, { rules: ["pairs"] }, /no rule "pairs"/],
    ["an output that is the user's", 10, {}, /not written by abnf2ts/],
    ["an output of no known kind", 20, { rules: ["vague"], out: "x.py" }, /cannot tell what to write/],
  ])("%s changes nothing", async (_, number, options, message) => {
    const own = { "generated/rfc10.ts": "// mine" };
    const project = newProject({ ...PUBLISHED, ...rfc(30, "Only words."), "rfc31.txt": PUBLISHED["rfc10.txt"] }, own);
    await expect(project.add(number, options)).rejects.toThrow(message);
    expect(project.snapshot()).toEqual(own);
  });

  test.each([
    ["uses an undefined name", [erratum(7, 10, "key = 1*ALPHA", "key = 1*ALPHA / nowhere-defined")]],
    [
      "contradicts another",
      [erratum(6, 10, "key = 1*ALPHA", "key = 1*9ALPHA"), erratum(7, 10, "key = 1*ALPHA", "key = 2*ALPHA")],
    ],
  ])("an erratum that %s is told, and stops nothing", async (_, records) => {
    const project = newProject({ ...PUBLISHED, ...feed(...records) });
    const { pending, diagnostics } = await project.add(10);
    expect(pending).toEqual([]);
    expect(diagnostics).toMatchObject([{ message: expect.stringContaining("erratum 7 of RFC 10 is not applied") }]);
    expect(project.module(10).isPair("a=1")).toBe(true);
    expect((await project.errata()).errata).toEqual([]);
  });
});

describe("errata", () => {
  test("a new verified erratum is shown with its effect, applied, and then no more reported", async () => {
    const project = newProject(PUBLISHED);
    await project.add(10);
    const before = project.snapshot();
    const idle = [
      erratum(8, 11, "unused = 1*BIT", "unused = BIT"),
      erratum(9, 10, "key = 1*ALPHA", "key = ALPHA", "Reported"),
    ];
    project.publish(feed(WORD, ...idle));
    const { errata } = await project.errata();
    expect(errata).toMatchObject([{ rfc: "RFC11", id: 7, rules: ["word"] }]);
    expect(errata[0].effect.rules).toContainEqual({ rule: "pair", verdict: "narrower", proven: true, lost: "a=0000" });
    expect(project.snapshot()).toEqual(before);

    await project.errata({ apply: true });
    expect(project.module(10).isPair("a=0000")).toBe(false);
    expect((await project.errata()).errata).toEqual([]);
    expect((await project.generate({ check: true })).changed).toEqual([]);
  });

  test.each([[[]], [["abnf/rfc10-erratum-5.abnf"]]])(
    "a file in the patch's place is an obstacle (patches: %j)",
    async (patches) => {
      const project = newProject(feed(erratum(5, 10, "key = 1*ALPHA", "key = 1*2ALPHA")), {
        "abnf2ts.config.json": JSON.stringify({ modules: [{ grammar: "rfc10.abnf", patches, out: "key.ts" }] }),
        "rfc10.abnf": "key = 1*ALPHA",
        "abnf/rfc10-erratum-5.abnf": "; my notes",
      });
      const before = project.snapshot();
      const { errata } = await project.errata({ apply: true });
      expect(errata).toMatchObject([{ obstacle: expect.stringContaining("rfc10-erratum-5.abnf is in its place") }]);
      expect(project.snapshot()).toEqual(before);
    },
  );

  test.each([
    ["applies it in other words", "key = ALPHA [ALPHA]"],
    ["declines it", "; RFC10 erratum 5: we accept longer keys"],
  ])("a patch that %s settles it", async (_, patch) => {
    const modules = [{ grammar: "rfc10.abnf", patches: ["ours.abnf"], out: "key.ts" }];
    const own = {
      "abnf2ts.config.json": JSON.stringify({ modules }),
      "rfc10.abnf": "key = 1*ALPHA",
      "ours.abnf": "; none",
    };
    const project = newProject(feed(erratum(5, 10, "key = 1*ALPHA", "key = 1*2ALPHA")), own);
    expect((await project.errata()).errata).toHaveLength(1);
    project.write({ "ours.abnf": patch });
    expect((await project.errata()).errata).toEqual([]);
  });
});
