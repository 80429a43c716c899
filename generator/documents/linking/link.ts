import { Counts } from "../../grammar/counts.js";
import { expandList, type ListForm } from "../../grammar/lists.js";
import type { Expr, Grammar, Rule } from "../../grammar/model.js";
import type { Diagnostic } from "../../grammar/syntax/diagnostic.js";
import { type NameTerm, type ProseTerm, type Term, termsOf } from "../../grammar/syntax/tree.js";
import { obtain } from "../../support/maps.js";
import { readProse } from "../definitions/prose.js";
import { distinct, entriesIn, follow, lookUp, lookUpProse, originAmongImports } from "./lookup.js";
import { lowerProse } from "./lower-prose.js";
import type { Entry, Part, Scopes } from "./scope.js";
import { ambiguousImport, guessOrigin, undefinedRule, unresolvedProse, weakImport } from "./unresolved.js";

/** Each guess at an undefined name searches a whole file, so only the first names get one. */
const GUESSES_PER_GRAMMAR = 100;

export interface Linked extends Pick<Grammar, "rules" | "names"> {
  readonly ids: ReadonlyMap<Entry, number>;
}

interface Body {
  readonly expr: Expr;
  readonly problems: readonly Diagnostic[];
}

/** Numbers the rules, and turns each name into a number. A rule that is only borrowed gives way to its lender. */
export function link(scopes: Scopes, added: readonly Entry[], lists: ListForm): Linked {
  const { main, imports, core } = scopes;
  const own = new Set([...[...main.file.rules.keys()].map((key) => main.entries.get(key)!), ...added]);
  const all = new Set([...own, ...[...imports, core].flatMap((scope) => [...scope.entries.values()])]);
  const entries = [...all].filter((entry) => follow(scopes, entry) === entry);
  const ids = new Map(entries.map((entry, id) => [entry, id]));
  const guesses = new Map<string, string | undefined>();
  const bodies = new Map<Entry, Body | undefined>();
  const doubts = new Map<string, Diagnostic | undefined>();
  const nesting = { depth: 0 };
  const counts = new Counts((id) => bodyOf(entries[id]!)?.expr);

  function guess({ scope }: Part, name: string): string | undefined {
    const key = `${name} ${scope.file.source.name}`;
    if (!guesses.has(key) && guesses.size < GUESSES_PER_GRAMMAR) guesses.set(key, guessOrigin(scopes, scope, name));
    return guesses.get(key);
  }

  function lookUpIn({ scope, role }: Part, name: string): Entry[] {
    const found = lookUp(scopes, scope, name);
    return found.length === 0 && role === "patch" ? lookUp(scopes, main, name) : found;
  }

  /** What to tell of a name on which imports differ, and that citations settle only weakly. */
  function doubtAbout({ name, span }: NameTerm, { scope }: Part): Diagnostic | undefined {
    if ([scope.entries, scopes.supplied, core.entries].some((near) => near.has(name))) return undefined;
    return obtain(doubts, `${scope.entries.keyOf(name)} ${scope.file.source.name}`, () => {
      const origin = distinct(entriesIn(scopes, imports, name)).length > 1 && originAmongImports(scopes, scope, name);
      return origin ? weakImport(name, span, origin) : undefined;
    });
  }

  function resolve(term: NameTerm | ProseTerm, part: Part, user: Entry): Entry | Diagnostic {
    const { scope, definition } = part;
    if (term.kind === "name") {
      const found = lookUpIn(part, term.name);
      if (found.length > 1) return ambiguousImport(term.name, term.span, found);
      return found[0] ?? undefinedRule(term.name, term.span, guess(part, term.name));
    }
    const reference = readProse(term, definition);
    const found = reference ? lookUpProse(scopes, scope, reference, user) : [];
    if (found.length > 1) return ambiguousImport(reference!.name, term.span, found);
    return found[0] ?? unresolvedProse(scopes, scope, term, reference, user.name);
  }

  /** A rule's body, or nothing while that is being worked out: prose in it has led back to it. */
  function bodyOf(entry: Entry): Body | undefined {
    if (bodies.has(entry)) return bodies.get(entry);
    bodies.set(entry, undefined);
    const problems = [...entry.problems];
    const body = { expr: convertParts(entry, entry.parts, problems), problems };
    bodies.set(entry, body);
    return body;
  }

  function convertParts(entry: Entry, parts: readonly Part[], problems: Diagnostic[]): Expr {
    const meaningOf = (term: NameTerm | ProseTerm, part: Part): Expr | Diagnostic => {
      const described = term.kind === "prose" && !readProse(term, part.definition) && describe(term, part);
      if (described) return described;
      const target = resolve(term, part, entry);
      return "parts" in target ? { kind: "reference", rule: ids.get(target)!, span: term.span } : target;
    };
    const describe = (term: ProseTerm, part: Part): Expr | Diagnostic | undefined =>
      lowerProse(term, entry.name, {
        bodyOf: (id) => bodyOf(entries[id]!)?.expr,
        nesting,
        counts,
        named(name) {
          const found = lookUpIn(part, name);
          if (found.length > 1) return ambiguousImport(name, term.span, found);
          if (found[0] === entry && part.former) return convertParts(entry, part.former, problems);
          return found[0] && { kind: "reference", rule: ids.get(found[0])!, span: term.span };
        },
      });
    const convert = (term: Term, part: Part, isReached: boolean): Expr => {
      switch (term.kind) {
        case "literal":
          return term;
        case "sequence":
        case "choice":
          return { kind: term.kind, items: term.items.map((item) => convert(item, part, isReached)), span: term.span };
        case "repeat":
          return { ...term, kind: "repeat", item: convert(term.item, part, isReached && term.max > 0) };
        case "list":
          return expandList(
            term,
            convert(term.item, part, isReached && term.max > 0),
            lists,
            part.scope.file.impliesBlanks,
          );
        default: {
          const meaning = meaningOf(term, part);
          if ("kind" in meaning) return meaning;
          if (isReached) problems.push(meaning);
          return { kind: "choice", items: [], span: term.span };
        }
      }
    };
    problems.push(...parts.flatMap(({ definition }) => definition.errors));
    const exprs = parts.map((part) => counts.bind(convert(part.definition.body, part, true), problems));
    return exprs.length === 1
      ? exprs[0]!
      : { kind: "choice", items: exprs.flatMap(alternatives), span: exprs[0]!.span };
  }

  function doubtsIn(part: Part): Diagnostic[] {
    return termsOf(part.definition.body).flatMap((term) => (term.kind === "name" && doubtAbout(term, part)) || []);
  }

  function ruleOf(entry: Entry, id: number): Rule {
    const { expr, problems } = bodyOf(entry)!;
    const definitions = entry.parts.map((part) => part.definition);
    const { span, preamble } = definitions[0]!;
    return {
      id,
      name: entry.name,
      origin: own.has(entry) ? "own" : entry.home === core ? "core" : "import",
      body: expr,
      span,
      documents: entry.parts.flatMap(({ scope }) => scope.file.id ?? []),
      abnf: definitions.map(({ abnf }) => abnf).join("\n"),
      comment: preamble.replace(/^;+ ?/gm, ""),
      problems,
      notes: [...entry.notes, ...entry.parts.flatMap(doubtsIn)],
    };
  }

  function selected(key: string): Entry[] {
    const near = main.entries.get(key) ?? scopes.supplied.get(key);
    const found = near ? [follow(scopes, near)] : distinct(entriesIn(scopes, imports, key));
    return found.length > 0 ? found : [core.entries.get(key) ?? []].flat();
  }

  const keys = new Set([...all].flatMap(({ name, home }) => [name.toLowerCase(), home.entries.keyOf(name)]));
  const names = new Map(
    [...keys]
      .map((key) => [key, selected(key).map((entry) => ids.get(entry)!)] as const)
      .filter(([, found]) => found.length > 0),
  );
  return { rules: entries.map(ruleOf), names, ids };
}

const alternatives = (body: Expr): readonly Expr[] => (body.kind === "choice" ? body.items : [body]);
