import { has, isWithin } from "../../grammar/charset.js";
import { BLANKS, SEPARATORS, type Traits } from "../shape/traits.js";
import type { Property } from "../terms/measure.js";
import { children, type Term } from "../terms/terms.js";

/** What to write for a term that gives no field. */
export interface Filler {
  readonly text: string;
  /** The same with a blank or a separator, where the shortest leaves one out. */
  readonly roomy: string;
}

const NOTHING: Filler = { text: "", roomy: "" };

/** Rules that double at each level must stay cheap. */
const LONGEST_FILLER = 10_000;

/** Gives the shortest match of a term. It is undefined if that would be made up, as one of several keywords would be. */
export function findFillers(traits: Traits): Property<Filler | undefined> {
  const { alphabet, measures, spelling } = traits;
  const isPadding = (term: Term): boolean => isWithin(alphabet(term), BLANKS, SEPARATORS);
  const shortestOf = (texts: readonly string[]): string | undefined => texts.toSorted((a, b) => a.length - b.length)[0];

  const evaluate = (term: Term, of: Property<Filler | undefined>): Filler | undefined => {
    if (measures.shortest(term) === Infinity) return undefined;
    if (term.kind === "literal") return literalFiller(term);
    const parts = children(term).map(of);
    const known = parts.filter((part) => part !== undefined);
    if (term.kind === "choice") {
      const live = term.items.filter((item) => measures.shortest(item) < Infinity);
      const isOneThing = live.length === 1 || spelling(term) !== undefined || isPadding(term);
      const options = isOneThing ? known : known.filter(({ text }) => !text.trim());
      const text = shortestOf(options.map((option) => option.text));
      return text === undefined
        ? undefined
        : { text, roomy: shortestOf(options.map(({ roomy }) => roomy).filter(Boolean)) ?? "" };
    }
    if (term.kind === "repeat" && term.min === 0)
      return { text: "", roomy: (isPadding(term) && known[0]?.roomy) || "" };
    const times = term.kind === "repeat" ? term.min : 1;
    const text = known.map((part) => part.text).join("");
    if (known.length < parts.length || text.length * times > LONGEST_FILLER) return undefined;
    const roomy = known.map((part) => part.roomy).find(Boolean) ?? "";
    return text ? { text: text.repeat(times), roomy: text.repeat(times) } : { text, roomy };
  };

  const literalFiller = (literal: Term & { kind: "literal" }): Filler | undefined => {
    if (!literal.chars.length) return NOTHING;
    const spelled = spelling(literal);
    if (spelled === undefined && !isPadding(literal)) return undefined;
    // A spelling has the case that the grammar gives, but not its exact blanks.
    const letters = [...(spelled ?? "").replaceAll(" ", "")];
    const chars = literal.chars.map((set) => {
      if (has(set, 0x20)) return " ";
      return isWithin(set, BLANKS) || !letters.length ? String.fromCodePoint(set[0]![0]) : letters.shift()!;
    });
    return { text: chars.join(""), roomy: chars.join("") };
  };

  // A search for a fixed point ends only if values stop changing, so a longer filler never replaces a shorter one.
  const isSettled = (found: Filler | undefined, known: Filler | undefined): boolean =>
    !found || (known !== undefined && found.text.length >= known.text.length);
  return measures.define<Filler | undefined>(undefined, evaluate, isSettled);
}
