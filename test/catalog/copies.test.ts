// How the catalog's files get into a project, and are kept up to date. The RFCs are made up, with just the rules that it needs.

import { expect, test } from "vitest";
import { checksumOf, LOCK_PATH } from "../../generator/project/catalog/lock.js";
import { newProject, rfc } from "../add/support.js";
import { runSource } from "../support/generated.js";

const PUBLISHED = {
  ...rfc(
    4180,
    `file = header CRLF record
header = record
record = field *( "," field )
field = *TEXTDATA
TEXTDATA = %x20-21 / %x23-2B / %x2D-7E`,
  ),
  ...rfc(7000, 'row = "=" field\nfield = <field, see [RFC4180]>', { normative: [4180] }),
  ...rfc(
    9110,
    `media-type = type "/" subtype parameters
type = 1*ALPHA
subtype = 1*ALPHA
parameters = *( ";" parameter )
parameter = parameter-name "=" parameter-value
parameter-name = 1*ALPHA
parameter-value = 1*ALPHA / DQUOTE *( ALPHA / obs-text ) DQUOTE
obs-text = %x80-FF
OWS = *WSP`,
  ),
};

const CORRECTIONS = "abnf/rfc4180-corrections.abnf";
const OLDER = "TEXTDATA = ALPHA\n";

function changeJson(project, path: string, change) {
  const data = JSON.parse(project.read(path));
  change(data);
  project.write({ [path]: JSON.stringify(data, null, 2) });
}

/** As an earlier release would have left it, and then the user. */
async function withOlderCopy(own: string) {
  const project = newProject(PUBLISHED);
  await project.add(7000);
  project.write({ [CORRECTIONS]: own });
  changeJson(project, LOCK_PATH, ({ files }) => Object.assign(files, { [CORRECTIONS]: checksumOf(OLDER) }));
  return project;
}

test("an import's corrections apply, and asPrinted takes them out", async () => {
  const project = newProject(PUBLISHED);
  expect((await project.add(7000)).module.patches).toEqual([CORRECTIONS]);
  expect(project.module(7000).isRow("=€")).toBe(true);
  expect((await project.add(7000)).changed).toEqual([]);
  expect((await project.add(7000, { asPrinted: true })).module.patches).toEqual([]);
  expect(project.module(7000).isRow("=€")).toBe(false);
});

test("a newer copy is told of, and taken if the file is as it was copied, however it was saved", async () => {
  const project = await withOlderCopy(`\uFEFF${OLDER.replace("\n", "\r\n")}`);
  const before = project.snapshot();
  expect((await project.errata()).updates).toMatchObject([{ entry: "rfc4180", edited: [] }]);
  expect(project.snapshot()).toEqual(before);
  await project.errata({ apply: true });
  expect(project.read(CORRECTIONS)).toContain("%x80-10FFFF");
  expect((await project.errata()).updates).toEqual([]);
});

test("an edited copy is left alone, and is no more told of once the lock does not list it", async () => {
  const project = await withOlderCopy("TEXTDATA = DIGIT\n");
  const before = project.snapshot();
  expect((await project.errata({ apply: true })).updates[0].edited).toHaveLength(1);
  expect(project.snapshot()).toEqual(before);
  changeJson(project, LOCK_PATH, ({ files }) => delete files[CORRECTIONS]);
  expect((await project.errata()).updates).toEqual([]);
  project.write({ [LOCK_PATH]: "<<<<<<<" });
  await expect(project.errata()).rejects.toThrow("is damaged");
});

test("a format gains newer settings, or becomes strict, and keeps those that the user changed", async () => {
  const project = newProject(PUBLISHED);
  const add = (options = {}) => project.add(undefined, { format: "content-type", ...options });
  const parse = (text: string) => runSource(project.read("generated/content-type.ts")).tryParseContentType(text);
  await add();
  changeJson(project, LOCK_PATH, ({ formats }) => delete formats[0].module.values.type);
  changeJson(
    project,
    "abnf2ts.config.json",
    ({ modules: [{ values }] }) => delete values.type && delete values.subtype,
  );
  await project.errata({ apply: true });
  expect(parse(" A/B")).toMatchObject({ type: "a", subtype: "B" });
  await add({ strict: true });
  expect([parse(" A/B"), parse("A/B").subtype]).toEqual([undefined, "B"]);
  expect((await project.errata()).updates).toEqual([]);
});

test.each([
  [{ format: "content-typ" }, "neither the number of an RFC nor the name of a format"],
  [{ format: "../rfc4180" }, "neither the number"],
  [{ format: "content-type", asPrinted: true }, "--as-printed is for an RFC"],
  [{ rfc: 7000, strict: true }, "--strict is for a format"],
])("%j is refused, and nothing is written", async (options, message) => {
  const project = newProject(PUBLISHED);
  await expect(project.add(undefined, options)).rejects.toThrow(message);
  expect(project.snapshot()).toEqual({});
});
