/**
 * Decides which candidates are rules. Some speak for themselves: the author labelled them, or they use notation that
 * only ABNF has. The rest must be vouched for by one already chosen, which uses them, is used by them, or stands next
 * to them. A candidate that does not parse can be chosen too, so that its typo is reported.
 */

import { isCoreName } from "../../grammar/syntax/core.js";
import { append } from "../../support/maps.js";
import { type Candidate, runsOf } from "./candidates.js";
import { hasAbnfAlphabet, hasAbnfNotation, hasFirmAbnfNotation, isNearlyAbnf, namesIn } from "./clues.js";
import { isLabelledAbnf, mayHoldAbnf } from "./document.js";
import { type Doubt, findDoubts } from "./foreign.js";

/** What the reader makes of a candidate. */
interface Trial {
  /** Whether its operator is one that defines rules in this document. */
  isDefinition(candidate: Candidate): boolean;
  parses(candidate: Candidate): boolean;
}

interface Facts {
  readonly candidate: Candidate;
  readonly name: string;
  readonly uses: ReadonlySet<string>;
  readonly parses: boolean;
  readonly hasNotation: boolean;
  /** Why it is not a rule unless a rule needs it. */
  readonly doubt: Doubt | undefined;
  /** Spaced as rules are, and not a line in the middle of a paragraph. */
  readonly laidOut: boolean;
  readonly neighbours: Facts[];
}

export function chooseRules(candidates: readonly Candidate[], trial: Trial): Candidate[] {
  const eligible = candidates.filter(({ block }) => mayHoldAbnf(block.label));
  const all = gatherFacts(eligible, trial);
  const byName = groupBy(all, (facts) => [facts.name]);
  const byUse = groupBy(all, (facts) => facts.uses);
  const readable = new Set(all.filter((facts) => facts.parses && facts.laidOut).map((facts) => facts.name));

  const chosen = new Set(all.filter((facts) => speaksForItself(facts, readable, byName.get(facts.name)!.length > 1)));
  const defined = new Set([...chosen].map((facts) => facts.name));
  const needed = new Set<string>();
  const offered = new Set<string>();
  const choose = (found: readonly Facts[]) => {
    for (const facts of found) {
      chosen.add(facts);
      defined.add(facts.name);
    }
  };
  // A Set's iterator also visits what is added on the way.
  for (const facts of chosen) {
    choose(facts.neighbours.filter((other) => fitsBeside(other, facts)));
    // The words of a sentence are not names.
    const uses = facts.doubt && !facts.parses ? [] : facts.uses;
    for (const name of [...uses, ...bracketedNamesIn(facts.candidate)]) {
      if (needed.has(name)) continue;
      needed.add(name);
      if (!defined.has(name)) choose(bestDefinitions(byName.get(name) ?? []));
    }
    if (offered.has(facts.name)) continue;
    offered.add(facts.name);
    if (facts.doubt) continue;
    choose((byUse.get(facts.name) ?? []).filter(isPlausible));
    choose(byName.get(facts.name)!.filter((other) => isPlausible(other) && isVariant(other, facts)));
  }
  return all.filter((facts) => chosen.has(facts)).map((facts) => facts.candidate);
}

function gatherFacts(candidates: readonly Candidate[], { parses, isDefinition }: Trial): Facts[] {
  const names = new Set(candidates.map(({ head }) => head.name));
  const isRule = (name: string) => names.has(name) || isCoreName(name);
  const sound = new Set(candidates.filter((candidate) => isLabelledAbnf(candidate.block) || parses(candidate)));
  const runs = runsOf(candidates);
  const doubts = findDoubts(runs, (candidate) => sound.has(candidate), isRule);
  return runs.flatMap((run) => {
    const all = run.map(
      (candidate, index): Facts => ({
        candidate,
        name: candidate.head.name,
        uses: new Set(namesIn(candidate.code)),
        parses: sound.has(candidate),
        hasNotation: candidate.head.spaced ? hasAbnfNotation(candidate.code) : hasFirmAbnfNotation(candidate.code),
        doubt:
          doubts.get(candidate) ?? (isDefinition(candidate) || hasAbnfNotation(candidate.code) ? undefined : "aside"),
        laidOut: candidate.head.spaced && (index > 0 || opensFigure(candidate)),
        neighbours: [],
      }),
    );
    for (const [index, facts] of all.entries()) {
      facts.neighbours.push(...[all[index - 1], all[index + 1]].flatMap((other) => other ?? []));
    }
    return all.filter(({ doubt }) => doubt !== "schema");
  });
}

/** The names that it writes as `<name>`, in lower case. */
function bracketedNamesIn({ block, at, to }: Candidate): string[] {
  const lines = block.lines.slice(at, to).map(({ text }) => text.replace(/\s;.*/, "").toLowerCase());
  return lines.join(" ").match(/(?<=<)[a-z][\w-]*(?=>)/g) ?? [];
}

function opensFigure({ block: { lines }, from, at }: Candidate): boolean {
  const above = lines[from - 1];
  return !above || lines[from]!.gap !== "none" || above.indent < lines[at]!.indent || above.text.endsWith(":");
}

/** Whether it is a rule even if no other rule vouches for it: the author says so, or it can hardly be anything else. */
function speaksForItself(facts: Facts, readable: ReadonlySet<string>, hasRivals: boolean): boolean {
  if (isLabelledAbnf(facts.candidate.block)) return true;
  if (facts.hasNotation && facts.parses && !facts.doubt) return true;
  if (!isPlausible(facts)) return false;
  if (!facts.parses) return isMistypedRule(facts);
  if (facts.candidate.head.operator === "=/" || facts.candidate.code.includes("<>")) return true;
  return facts.uses.size === 0 ? isNoExample(facts.candidate, hasRivals) : isNoFormula(facts, readable);
}

/** What does not parse was meant as a rule if it has ABNF's notation, or has strings as a rule would. */
function isMistypedRule({ candidate, hasNotation, uses }: Facts): boolean {
  const hasString = candidate.code.includes('""') && hasAbnfAlphabet(candidate.code);
  return hasNotation || (hasString && (uses.size > 0 || isAnnounced(candidate)));
}

/** One string, as in `mode = "fast"`, is an example of a value, unless it is announced as grammar and given only once. */
const isNoExample = (candidate: Candidate, hasRivals: boolean): boolean =>
  candidate.code !== '""' || (!hasRivals && isAnnounced(candidate));

/** Names alone, as in `rate = bytes / time`, are a formula. A formula has no strings, options, sequences or hyphens. */
function isNoFormula({ candidate, name, uses }: Facts, readable: ReadonlySet<string>): boolean {
  const hasStringOrOption = /""|\[/.test(candidate.code);
  const isSequenceOfRules = /\w\s+\w/.test(candidate.code) && [...uses].every((used) => readable.has(used));
  const hasHyphens = name.includes("-") && [...uses].some((used) => used.includes("-"));
  return hasStringOrOption || isSequenceOfRules || hasHyphens || isAnnounced(candidate);
}

/** Whether the sentence before it speaks of a grammar. */
function isAnnounced({ block, from }: Candidate): boolean {
  const above = block.lines.slice(Math.max(from - 2, 0), from).map((line) => line.text);
  return /\b(A?BNF|syntax|grammar|production)\b/i.test(from === 0 ? (block.leadIn ?? "") : above.join(" "));
}

const isPlausible = ({ candidate, laidOut, doubt, parses }: Facts) =>
  laidOut && !doubt && (parses || isNearlyAbnf(candidate.opening));

/** Tells another definition of a rule from an example of its value, such as `scheme = "http"`. */
const isVariant = ({ uses }: Facts, chosen: Facts) =>
  chosen.uses.size === 0 ? uses.size === 0 : [...uses].some((name) => chosen.uses.has(name));

function fitsBeside(facts: Facts, chosen: Facts): boolean {
  if (facts.doubt || chosen.doubt) return false;
  const [line, other] = [facts, chosen].map(({ candidate }) => candidate.block.lines[candidate.at]!);
  const later = facts.candidate.at > chosen.candidate.at ? facts.candidate : chosen.candidate;
  if (later.block.lines[later.from]!.gap === "none") return true;
  return line!.indent === other!.indent && isPlausible(facts);
}

/** Of the candidates for a name that a rule needs, those that parse, or else any that could be a failed attempt. */
function bestDefinitions(rivals: readonly Facts[]): Facts[] {
  const laidOut = rivals.filter((facts) => facts.laidOut);
  const sound = laidOut.filter((facts) => facts.parses);
  const tiers = [sound.filter(isPlausible), sound, laidOut.filter(isPlausible)];
  return tiers.find((tier) => tier.length > 0) ?? laidOut;
}

function groupBy(all: readonly Facts[], keysOf: (facts: Facts) => Iterable<string>): Map<string, Facts[]> {
  const groups = new Map<string, Facts[]>();
  for (const facts of all) for (const key of keysOf(facts)) append(groups, key, facts);
  return groups;
}
