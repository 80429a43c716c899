import type { Diagnostic } from "./diagnostic.js";
import { type Excerpt, type Respelling, spanOf } from "./excerpt.js";
import { LIMITS } from "./limits.js";
import type { Phrase } from "./phrases.js";
import { wordsOfProse } from "./prose.js";
import type { Span } from "./source.js";
import { type Complain, hex, readNumber, readRepeat, readString } from "./terminals.js";
import type { Definition, Term } from "./tree.js";

const JUNK_HINTS: readonly (readonly [RegExp, string])[] = [
  [/^['‘’“”]/, 'strings take plain double quotes: "a", or %s"a" to match case'],
  [/^[?]/, "an optional element is written [ element ]"],
  [/^[+]/, "one or more is written 1*element"],
  [/^[{}]/, "a repeat is written before its element: *element, 2*4element"],
  [/^[&!]/, "ABNF has no lookahead: write <any name except keyword> for !keyword name, and spell out what & asks for"],
  [/^[-.]/, "a range is written with numbers: %x30-39"],
  [/=$/, 'a rule starts with its name, on a line of its own; a further alternative starts with "/"'],
];

interface Meaning extends Pick<Definition, "name" | "incremental" | "body" | "span" | "errors" | "respellings"> {
  /** The index in the excerpt's text of each `|` that parts alternatives. */
  readonly bars: ReadonlySet<number>;
}

/** Turns the phrases of one definition into terms, with an error for each that ABNF does not allow. */
export function interpret(definition: Phrase, excerpt: Excerpt): Meaning {
  const errors: Diagnostic[] = [];
  const respellings: Respelling[] = [...(excerpt.respellings ?? [])];
  const bars = new Set<number>();
  const textOf = (phrase: Phrase): string => excerpt.text.slice(phrase.start, phrase.end);
  const place = (first: Phrase, last = first): Span => spanOf(excerpt, first.start, last.end);
  const nothing = (phrase: Phrase): Term => ({ kind: "choice", items: [], span: place(phrase) });
  const at =
    (phrase: Phrase): Complain =>
    (code, message, hint) => {
      errors.push({ severity: "error", code, message, span: place(phrase), ...(hint && { hint }) });
    };
  let openLists = 0;

  function ruleName(phrase: Phrase): string {
    const name = textOf(phrase);
    if (/^[A-Za-z][\w-]*$/.test(name)) {
      if (name.includes("_")) respellings.push({ written: "_", meant: "_", span: place(phrase) });
      return name;
    }
    const bare = name.replace(/^<|>$/g, "");
    const hint = "a name is a letter, then letters, digits and hyphens";
    at(phrase)("bad-name", `"${name}" is not a rule name`, bare === name ? hint : "leave out the angle brackets");
    return bare;
  }

  function join(kind: "sequence" | "choice", items: Term[], phrases: readonly Phrase[]): Term {
    return items.length === 1 ? items[0]! : { kind, items, span: place(phrases[0]!, phrases.at(-1)) };
  }

  /** `opener` is the operator or bracket before it, where a missing first element is reported. */
  function alternation(phrase: Phrase, opener: Phrase): Term {
    const items: Term[] = [];
    let before = opener;
    for (const child of phrase.children) {
      if (child.kind === "bar") {
        if (textOf(child) === "|") {
          bars.add(child.start);
          respellings.push({ written: "|", meant: "/", span: place(child) });
        }
        before = child;
      } else if (child.children.length > 0) items.push(join("sequence", child.children.map(element), child.children));
      else {
        const splitOperator = before.kind === "operator" && phrase.children.length > 1;
        const hint = splitOperator ? 'to extend a rule, write "=/" with no space' : 'the empty string is written ""';
        at(before)("missing-element", `expected an element after "${textOf(before)}"`, hint);
      }
    }
    const elements = phrase.children.flatMap((child) => child.children);
    return items.length === 0 ? nothing(opener) : join("choice", items, elements);
  }

  function group(phrase: Phrase): Term {
    const [inner, closer] = phrase.children as [Phrase, Phrase?];
    const opener = { ...phrase, end: phrase.start + 1 };
    const expected = textOf(opener) === "(" ? ")" : "]";
    const item = alternation(inner, opener);
    if (!closer) at(opener)("unclosed-bracket", `this "${textOf(opener)}" is not closed`, `add "${expected}"`);
    else if (textOf(closer) !== expected) {
      at(closer)("unmatched-bracket", `expected "${expected}" to close "${textOf(opener)}"`);
    }
    return expected === ")" ? item : { kind: "repeat", min: 0, max: 1, item, span: place(phrase) };
  }

  function repetition(phrase: Phrase): Term {
    const [repeat, operand] = phrase.children as [Phrase, Phrase?];
    if (!operand) {
      const hint = 'a repeat stands directly before its element, as in 1*DIGIT; a comment starts with ";"';
      at(repeat)("missing-element", `expected an element directly after "${textOf(repeat)}"`, hint);
      return nothing(phrase);
    }
    const bounds = readRepeat(textOf(repeat), at(repeat));
    const lists = bounds.kind === "list" ? 1 : 0;
    if (openLists + lists > LIMITS.listNesting) {
      at(repeat)("limit", `lists nest at most ${LIMITS.listNesting} deep`, "give the inner list a rule of its own");
      return nothing(phrase);
    }
    openLists += lists;
    const item = element(operand);
    openLists -= lists;
    return { ...bounds, item, span: place(phrase) };
  }

  function prose(phrase: Phrase): Term {
    const text = textOf(phrase);
    if (!text.endsWith(">")) {
      at({ ...phrase, end: phrase.start + 1 })("unclosed-prose", 'this "<" is not closed', 'add ">"');
      return nothing(phrase);
    }
    return { kind: "prose", text: wordsOfProse(text), span: place(phrase) };
  }

  function junk(phrase: Phrase): Term {
    const text = textOf(phrase);
    const shown = /^[ -~]/.test(text) ? `"${text}"` : `character U+${hex(text.codePointAt(0)!).padStart(4, "0")}`;
    at(phrase)("unexpected-text", `unexpected ${shown}`, JUNK_HINTS.find(([pattern]) => pattern.test(text))?.[1]);
    return nothing(phrase);
  }

  function element(phrase: Phrase): Term {
    switch (phrase.kind) {
      case "name":
        return { kind: "name", name: ruleName(phrase), span: place(phrase) };
      case "string":
        return { kind: "literal", chars: readString(textOf(phrase), at(phrase)), span: place(phrase) };
      case "number":
        return { kind: "literal", chars: readNumber(textOf(phrase), at(phrase)), span: place(phrase) };
      case "group":
        return group(phrase);
      case "repetition":
        return repetition(phrase);
      case "prose":
        return prose(phrase);
      default:
        return junk(phrase);
    }
  }

  const [head, operator, first, ...rest] = definition.children as [Phrase, Phrase, Phrase, ...Phrase[]];
  const name = ruleName(head);
  const sign = textOf(operator);
  if (sign.startsWith(":")) at(operator)("bad-operator", `"${sign}" is not ABNF`, 'a rule is defined with "="');
  const body = alternation(first, operator);
  for (const phrase of rest) {
    if (phrase.kind === "closer") at(phrase)("unmatched-bracket", `this "${textOf(phrase)}" closes nothing`);
    else for (const part of phrase.children) part.children.forEach(element);
  }
  errors.sort((a, b) => a.span!.start - b.span!.start);
  return { name, incremental: sign.endsWith("/"), body, span: place(head), errors, respellings, bars };
}
