import { describe, expect, test } from "vitest";
import { loadGrammar } from "../../generator/documents/load.js";
import { assertUsable, findRule } from "../../generator/grammar/select.js";
import { errataPatch, readErrata } from "../../generator/tools/errata/index.js";
import { dataRecords, dataSource, hasData } from "../support/data.js";
import { referenceMatches } from "../support/reference.js";

const grammar = {
  name: "rfc9999.abnf",
  text: `greeting = word SP name [ "!" ]
word = "hi"
     / "hello" ; formal
     / "hey"
name = 1*ALPHA
mood = "glad"
mood =/ "sad"
`,
};

const record = (original, corrected, fields = {}) => ({
  errata_id: "1",
  "doc-id": "RFC9999",
  errata_status_code: "Verified",
  section: "2",
  orig_text: original,
  correct_text: corrected,
  notes: "",
  ...fields,
});
const feedOf = (records) => ({ name: "feed.json", text: JSON.stringify(records) });
const read = (records, options, source = grammar) => readErrata({ grammar: source }, feedOf(records), options);
const readPairs = (...pairs) => read(pairs.map(([before, after], id) => record(before, after, { errata_id: id + 1 })));
const rulesOf = (patch) => patch.replace(/;.*/g, "").replace(/\s+/g, " ").trim();

describe("a record", () => {
  test.each([
    [
      "a rule in prose",
      "It is:\r\n\r\n  name = 1*ALPHA\r\n",
      "It is:\r\n\r\n  name = 2*ALPHA\r\nas we know.",
      "name = 2*ALPHA",
    ],
    ["rules quoted without change", 'name = 1*ALPHA\nmood = "glad"', 'name = *ALPHA\nmood = "glad"', "name = *ALPHA"],
    [
      "change bars",
      "|  name = 1*ALPHA",
      "|  name = 1*ALPHA\n|         [DIGIT]\n          ^^^^^^^",
      "name = 1*ALPHA [DIGIT]",
    ],
    ["a rule's first lines", 'word = "hi"\n  ...', 'word = "yo"\n  ...', 'word = "yo" / "hello" / "hey"'],
    ["first lines, then the whole", 'word = "hi"', 'word = "yo" / "hello" / "hey"', 'word = "yo" / "hello" / "hey"'],
    ["a fragment", '/ "hello" ; formal', '/ "hello" / "hail" ; new', 'word = "hi" / "hello" / "hail" / "hey"'],
    ["a fragment, then the whole", '/ "hey"', 'word = "hi" / "ho"', 'word = "hi" / "ho"'],
    ["no original", "N/A", "name = 2*ALPHA", "name = 2*ALPHA"],
    ["a new =/", "", 'word =/ "yo"', 'word =/ "yo"'],
    ["a changed =/", 'mood =/ "sad"', 'mood =/ "mad"', 'mood = "glad" mood =/ "mad"'],
    ["a rule that has an =/", 'mood = "glad"', 'mood = "calm"', 'mood = "calm" mood =/ "sad"'],
    [
      "a blank after a repeat",
      "name = 1*ALPHA",
      "name = * <any VCHAR except DIGIT>",
      "name = *<any VCHAR except DIGIT>",
    ],
    ["the older notation", "name := 1*ALPHA", "name := ALPHA | 0x30-39", "name = ALPHA / %x30-39"],
    ["quoted-printable", "name =3D 1*ALPHA", "name =3D 2*ALPHA", "name = 2*ALPHA"],
    ["two spellings of one rule", "name = 1*ALPHA", 'name = %s"B"\n\nOR:\n\nname = %x42', "name = %x42"],
    [
      "old and new in one field",
      'Page 1:\n  old:\nname = 1*ALPHA\n  new:\nname = 2*ALPHA\n-----\nOLD:\nword = "hi"\nNEW:\nword = "yo"',
      "[see above]",
      'name = 2*ALPHA word = "yo" / "hello" / "hey"',
    ],
    [
      "prose over two lines",
      "name = 1*ALPHA",
      "name = a\n\na = <quoted\n  b>\n\nb = SP",
      "name = a a = <quoted b> b = SP",
    ],
    ["a new rule and an example", "name = 1*ALPHA", 'name = nick\nnick = "x"\n\nresult = ""', 'name = nick nick = "x"'],
  ])("gives a patch from %s", async (_, original, corrected, rules) => {
    const [erratum] = await read([record(original, corrected)]);
    expect([erratum.outcome, erratum.remark]).toEqual(["changes-rules", undefined]);
    expect(rulesOf(erratum.patch)).toBe(rules);
  });

  test.each([
    ["prose", "The name is short.", "The word is short."],
    ["a rule's name in prose", "name", "word"],
    ["layout and comments", "name = 1*ALPHA ; a", "NAME  =  (1*alpha) ; b"],
    ["pseudocode", "T.name = merge(a.name);", "T.name = merge(a);"],
    ["an example", 'name="a"', 'name="b"'],
    ["a table", "| DQUOTE     | 22   |", "| DQUOTE     | 34   |"],
    ["ASN.1", "Size ::= INTEGER (0..8)", "Size ::= OCTET STRING (SIZE (8))"],
    ["nothing", null, null],
  ])("changes no rule with %s", async (_, original, corrected) => {
    expect(await read([record(original, corrected)])).toMatchObject([{ outcome: "no-rule", patch: undefined }]);
  });

  test.each([
    ["name = 1*ALPHA", "name = ALPHA & DIGIT", /not valid ABNF/],
    ["name = 1*ALPHA", "name = 1*ALPHA\n  please", /needs "please"/],
    ["name = 1*DIGIT", "name = 2*DIGIT", /not the one in this grammar/],
    ["name = 1*ALPHA", "[not submitted]", /gives no corrected rule/],
    ["name = 1*ALPHA", "name = *ALPHA\n\nor\n\nname = 2*ALPHA", /more than one/],
    ["name = 1*ALPHA", "name = 1*ALPHA\nsuffix", /part of a rule/],
    ["", "- name = 1*ALPHA\n+ name = *ALPHA", /part of a rule/],
    ['/ "howdy"', '/ "hiya"', /part of a rule/],
    ['word = "hi"\n  ...\n  / "hey"', 'word = "hi"\n  ...\n  / "ho"', /not the one in this grammar/],
    ['word = "hi" / "hello" / "hey"', 'word = "yo"\n...', /leaves out part/],
    ["name = 1*ALPHA", "name = Fully Qualified Host", /only in words/],
    ["", 'name = "Bob"', /only an example/],
    ["other = 1*DIGIT", "other = *DIGIT", /not a rule of this grammar/],
    ["See above.", "In the last rule, write 2*ALPHA for the letters.", /only in its sentences/],
  ])("is unreadable from %j to %j", async (original, corrected, remark) => {
    const errata = await read([record(original, corrected)]);
    expect(errata).toMatchObject([{ outcome: "unreadable", remark: expect.stringMatching(remark), patch: undefined }]);
    expect(errataPatch(errata)).toContain("; NOT APPLIED: ");
  });

  test("is unreadable if its notes hold a further correction, but not if they only discuss one", async () => {
    const outcome = async (notes) => (await read([record("Some text.", "More text.", { notes })]))[0].outcome;
    expect(await outcome("Also, it should say:\n  name = *ALPHA")).toBe("unreadable");
    expect(await outcome("Another RFC has:\n  name = *ALPHA")).toBe("no-rule");
  });

  test("gives a patch from notes that quote both the old rule and the new", async () => {
    const notes = "Section 3 says:\n  name = 1*ALPHA\nIt should say:\n  name = *ALPHA\nAnother RFC says:\n  name = SP";
    const [{ patch }] = await read([record("Some text.", "More text.", { notes })]);
    expect(rulesOf(patch)).toBe("name = *ALPHA");
  });

  test("keeps the blanks that its document implies, or is unreadable where they are refused", async () => {
    const saying = (words) => ({
      name: "rfc9999.txt",
      text: `${words}\n\n  f = "F" ":" 1*token\n  g = "Go" ":" 1*DIGIT\n`,
    });
    const records = [record('g = "Go" ":" 1*DIGIT', 'g = "Go" ":" 2DIGIT')];
    const [{ patch }] = await read(records, {}, saying("Implied LWS applies."));
    expect(rulesOf(patch)).toBe('g = "Go" LWSP ":" LWSP 2DIGIT');
    expect(await read(records, {}, saying("The notation is that of RFC 822."))).toMatchObject([
      { outcome: "unreadable" },
    ]);
  });

  test("never patches one definition with the correction of another", async () => {
    const twice = (heading) => ({ name: "rfc9999.txt", text: `1.  One\n\n  a = DIGIT\n\n${heading}\n\n  a = ALPHA\n` });
    const records = [record("a = ALPHA", "a = 2ALPHA")];
    expect(await read(records, {}, twice("Appendix A.  Old"))).toMatchObject([{ outcome: "no-rule" }]);
    expect(await read(records, {}, twice("2.  Two"))).toMatchObject([{ outcome: "unreadable" }]);
  });

  test("mends a rule that does not parse", async () => {
    const source = { name: "rfc9999.txt", text: "1.  One\n\n  a = 1*(DIGIT\n" };
    const [{ patch }] = await read([record("a = 1*(DIGIT", "a = 1*(DIGIT)")], {}, source);
    expect(rulesOf(patch)).toBe("a = 1*(DIGIT)");
  });

  test("has its text stay comment text", async () => {
    const text = 'x\rword = "a"\nword = "b"\u2028word = "c"\u001b[0m';
    const fields = { section: text, notes: text, errata_status_code: text };
    const [{ patch }] = await read([record("name = 1*ALPHA", "name = *ALPHA ; \u001b\u2028x", fields)]);
    expect(rulesOf(patch)).toBe("name = *ALPHA");
    expect(patch).toMatch(/^[\n -~]*$/);
  });
});

describe("two errata on one rule", () => {
  const [first, second, third] = ["name = 1*ALPHA", "name = 2*ALPHA", "name = 3*ALPHA"];
  const joined = async (...pairs) => rulesOf(errataPatch(await readPairs(...pairs)));

  test("are printed once if they agree", async () => {
    expect(await joined([first, second], [first, second])).toBe(second);
  });

  test("give the later if it corrects the earlier", async () => {
    expect(await joined([first, second], [second, third])).toBe(third);
  });

  test("add up if the later only adds", async () => {
    expect(await joined([first, second], ["", "name =/ DIGIT"])).toBe(`${second} name =/ DIGIT`);
  });

  test("are otherwise an error", async () => {
    await expect(joined([first, second], [first, third])).rejects.toThrow('errata 1 and 2 change "name"');
    await expect(joined(["", "name =/ DIGIT"], [first, third])).rejects.toThrow('errata 1 and 2 change "name"');
  });
});

describe("the feed", () => {
  const mixed = [
    record("", "", { errata_id: "30", errata_status_code: "Rejected" }),
    record("", "", { errata_id: "4" }),
    record("", "", { errata_id: "5", "doc-id": "RFC0822" }),
    { "doc-id": "RFC1" },
  ];
  const ids = async (...args) => (await read(...args)).map(({ id }) => id);
  const unnamed = { ...grammar, name: "greeting.abnf" };

  test("is filtered by RFC, id and status", async () => {
    expect(await ids(mixed)).toEqual([4, 30]);
    expect(await ids(mixed, { rfc: 822 })).toEqual([5]);
    expect(await ids(mixed, { verified: true })).toEqual([4]);
    expect(await ids(mixed, { ids: [30] })).toEqual([30]);
    expect(await ids(mixed.slice(0, 2), {}, unnamed)).toEqual([4, 30]);
  });

  test("may have a byte-order mark", async () => {
    expect(await readErrata({ grammar }, { name: "f", text: `\uFEFF${feedOf(mixed).text}` })).toHaveLength(2);
  });

  test.each([
    [() => readErrata({ grammar }, { name: "f", text: "<html>" }), /not JSON/],
    [() => read({}), /not a list of records/],
    [() => read([null]), /record 1: /],
    [() => read([record(7, "")]), /record 1, orig_text: /],
    [() => read([record("a", ""), record("b", "")]), /two records have the id 1/],
    [() => read(Array.from({ length: 2001 }, (_, id) => record("", "", { errata_id: id }))), /at most 2000 records/],
    [() => read(mixed, {}, unnamed), /covers several RFCs/],
    [() => read([mixed[2]]), /errata of RFC822, but the grammar is from RFC9999/],
    [() => read(mixed, { ids: [5] }), /no erratum 5/],
    [() => read(mixed, { rfc: "uri" }), /"uri" is not an RFC/],
    [() => read(mixed, {}, { name: "rfc9999.abnf", text: "a = (" }), /expected an element|not closed/],
  ])("error %#", async (run, message) => {
    await expect(run()).rejects.toMatchObject({ name: "DiagnosticError", message: expect.stringMatching(message) });
  });
});

describe.skipIf(!hasData)("real errata", () => {
  const input = (rfc) => ({ grammar: dataSource(`rfc/rfc${rfc}.txt`) });
  const errataOf = (rfc, options) => readErrata(input(rfc), dataSource(`errata/rfc${rfc}.json`), options);
  const patched = async (rfc, options, more = {}) => {
    const patch = { name: "errata.abnf", text: errataPatch(await errataOf(rfc, options)) };
    return loadGrammar({ ...input(rfc), ...more, patches: [patch] });
  };

  test("seven of RFC 3986's change rules, and ten do not", async () => {
    const errata = await errataOf(3986);
    const changing = errata.filter(({ outcome }) => outcome === "changes-rules");
    expect(changing.map(({ id }) => id)).toEqual([2033, 2717, 3330, 4393, 4394, 4942, 5428]);
    expect(errata.filter(({ outcome }) => outcome === "no-rule")).toHaveLength(10);
    expect(referenceMatches(await patched(3986, { ids: [3330] }), "URI", "a:##")).toBe(true);
  });

  test("RFC 5322's verified ones admit two addresses", async () => {
    const [before, after] = [await loadGrammar(input(5322)), await patched(5322, { verified: true })];
    const cases = dataRecords("suites/email.jsonl").filter(({ name }) => /^tests\.xml#(89|149)$/.test(name));
    const verdicts = (rules) => cases.map((address) => referenceMatches(rules, "addr-spec", address.input));
    expect([...verdicts(before), ...verdicts(after)]).toEqual([false, false, true, true]);
  });

  test("a corrected prose reference still finds its import", async () => {
    const rules = await patched(9112, { ids: [7744] }, { imports: [input(9110).grammar] });
    assertUsable(rules, [findRule(rules, "reason-phrase")]);
    expect(referenceMatches(rules, "reason-phrase", "\u00e9")).toBe(true);
  });

  test.each([
    [3339, 293, "changes-rules"],
    [5321, 4315, "changes-rules"],
    [7230, 4839, "no-rule"],
    [8259, 7383, "no-rule"],
    [6265, 3444, "changes-rules"],
    [9535, 8779, "changes-rules"],
  ])("RFC %i's %i is %s", async (rfc, id, outcome) => {
    expect(await errataOf(rfc, { ids: [id] })).toMatchObject([{ outcome }]);
  });
});
