/**
 * Tells the lines that only look like rules. CDDL, ASN.1, RELAX NG, programs and legends all write `name = …`, and some
 * of their lines are even valid ABNF, as CDDL's `label = int / text` is. So a line that shows nothing either way is
 * judged by its company: that one is CDDL because `point = { x: int }` stands beside it.
 */
import { isCoreName } from "../../grammar/syntax/core.js";
import { type Candidate, leadInOf } from "./candidates.js";
import {
  hasFirmAbnfNotation,
  hasProgramNotation,
  type IsRule,
  isParagraph,
  isPhrase,
  isProse,
  namesIn,
} from "./clues.js";
import { isLabelledAbnf } from "./document.js";

/** A schema is in another formal notation. An aside is a sentence, a number or a statement of a program. */
type Look = "abnf" | "schema" | "aside" | "unclear";

/** Why a candidate seems no rule: by its own look, or by that of the lines around it. */
export type Doubt = "schema" | "aside" | "company";

const SCHEMA_NOTATION = [
  // RELAX NG
  /\b(element|attribute)\s[^{=]{1,80}\{|\bxsd:/,
  // CDDL's tags, controls and sockets
  /#\d\.\d|\s\.[a-z][a-z\d]+\s|\$[a-z]/i,
  // CDDL's maps
  /=>|^\{\s*($|[?*+]|[\w"-]+\s*:)/,
  // CDDL's arrays and groups
  /^[[(&~']\s*$|^\[.*[,:].*\]$|\[[^"\]]{0,200},|\[[*+?]\s/i,
];
const CDDL_TYPE = /^([tb]str|[un]int|float(16|32|64)|tdate)$/;
/** Types that CDDL has built in, but that could as well be imported rules. */
const PLAIN_TYPE = /^(text|bytes|int|float|number|bool|any|nil|null|uri)$/;
/** ASN.1, and Diameter's commands: `Request ::= < Header: 1 > *[ AVP ]`. */
const TYPE_NOTATION =
  /\{|\*\[|\s--|\b(SEQUENCE|CHOICE|SET OF|INTEGER|ENUMERATED|BOOLEAN|(OCTET|BIT) STRING|IDENTIFIER)\b/;
const EBNF_NOTATION = /#x[\dA-F]+\b|[A-Za-z)\]"][*+?](?=\s|$)/;

/** A number, or several with signs between them: `23`, `6 / 17`, `-1.5`. */
const NUMBERS = /^[-+]?(0x[\da-f]+|\d)[\d\s./,+-]*$/i;

/** What a field's value means: `T = 0 indicates a permanent address`. */
const LEGEND = /^\d+ (indicates|means|denotes|specifies) /;

/** Why each candidate is doubted, if it is. A run is a row of candidates with only comments between them. */
export function findDoubts(
  runs: readonly (readonly Candidate[])[],
  parses: (candidate: Candidate) => boolean,
  isRule: IsRule,
): Map<Candidate, Doubt> {
  const all = runs.flat();
  const looks = new Map(all.map((candidate) => [candidate, lookOf(candidate, parses(candidate), isRule)]));
  const count = (among: readonly Candidate[], look: Look) => among.filter((one) => looks.get(one) === look).length;
  const nearest = nearestFormalLooks(all, looks);
  const isSchemaDocument = count(all, "schema") > count(all, "abnf");

  const doubts = new Map<Candidate, Doubt>();
  for (const run of runs) {
    const isLegend = count(run, "abnf") === 0 && count(run, "aside") >= Math.max(run.length / 3, 2);
    const isSchemaRun = count(run, "schema") > count(run, "abnf");
    const isGrammar = (count(run, "abnf") > 0 || (isCalledAbnf(run) && !isLegend)) && !isSchemaRun;
    for (const candidate of run) {
      const look = looks.get(candidate)!;
      const isAmongSchemas = nearest.has(candidate) ? nearest.get(candidate) === "schema" : isSchemaDocument;
      const fitsGrammar = look === "unclear" || (look === "aside" && parses(candidate));
      if (look === "abnf" || (isGrammar && fitsGrammar)) continue;
      if (look !== "unclear") doubts.set(candidate, look);
      else if (isSchemaRun || (isAmongSchemas && hasPlainType(candidate))) doubts.set(candidate, "schema");
      else if (isLegend || isAmongSchemas) doubts.set(candidate, "company");
    }
  }
  return doubts;
}

function isCalledAbnf(run: readonly Candidate[]): boolean {
  const leadIn = leadInOf(run);
  return /\bABNF\b/.test(leadIn) && !/\b(CDDL|ASN\.1|RELAX)\b/.test(leadIn);
}

function lookOf(candidate: Candidate, parses: boolean, isRule: IsRule): Look {
  const { block, head, code } = candidate;
  if (isLabelledAbnf(block)) return "abnf";
  if (isSchema(candidate, parses, isRule)) return "schema";
  if (isAside(candidate, isRule)) return "aside";
  if (!parses && isParagraph(code) && !/["%*/|<]/.test(candidate.opening)) return "aside";
  // An example of parameters: `q=0.5`, `addr="a"/"b";`
  if (!head.spaced && !hasFirmAbnfNotation(code)) return parses ? "unclear" : "aside";
  return head.operator === "=/" || isOnlyAbnf(code) ? "abnf" : "unclear";
}

export function isSchema(candidate: Candidate, parses: boolean, isRule: IsRule): boolean {
  const { code, opening } = candidate;
  if (isTypeOrEbnf(candidate) || namesIn(code).some((name) => CDDL_TYPE.test(name) && !isRule(name))) return true;
  return !parses && !/%(?!\s?\d)/.test(code) && [opening, code].some(hasSchemaNotation);
}

/** Whether its `::=` is that of ASN.1, or of the EBNF of W3C specifications. */
export const isTypeOrEbnf = ({ head, code }: Candidate): boolean =>
  head.operator === "::=" && (EBNF_NOTATION.test(code) || (TYPE_NOTATION.test(code) && !/""|%/.test(code)));

const hasPlainType = ({ code }: Candidate) => namesIn(code).some((name) => PLAIN_TYPE.test(name));

const hasSchemaNotation = (code: string) => SCHEMA_NOTATION.some((pattern) => pattern.test(code));

/** Other notations put a comma or an operator between a string and the element beside it. */
const isOnlyAbnf = (code: string) => hasFirmAbnfNotation(code) || /"" [\w([<"]|[\w)\]>] ""/.test(code);

function isAside({ block, at, opening: code }: Candidate, isRule: IsRule): boolean {
  if (isProse(code, isRule) || isPhrase(code, isRule) || NUMBERS.test(code) || LEGEND.test(code)) return true;
  const names = namesIn(code);
  if (/%(?!\s?\d)/.test(code) || names.some((name) => isCoreName(name))) return false;
  const endsInSemicolon = /^[^;]*\S;$/.test(block.lines[at]!.text);
  return (endsInSemicolon && !code.includes('""')) || (hasProgramNotation(code) && !names.every(isRule));
}

/** For each candidate, whether the nearest one in its block that shows its notation is ABNF or a schema. */
function nearestFormalLooks(all: readonly Candidate[], looks: ReadonlyMap<Candidate, Look>): Map<Candidate, Look> {
  const nearest = new Map<Candidate, Candidate>();
  for (const inOrder of [all, all.toReversed()]) {
    let last: Candidate | undefined;
    for (const candidate of inOrder) {
      if (looks.get(candidate) === "abnf" || looks.get(candidate) === "schema") last = candidate;
      if (last?.block !== candidate.block) continue;
      const distance = (other: Candidate | undefined) => (other ? Math.abs(other.at - candidate.at) : Infinity);
      if (distance(last) < distance(nearest.get(candidate))) nearest.set(candidate, last);
    }
  }
  return new Map([...nearest].map(([candidate, other]) => [candidate, looks.get(other)!]));
}
