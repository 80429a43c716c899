import { type Declaration, readDeclarations } from "./declarations.js";

/** What a module exports from the runtime, if it has it. No rule's type can take these names. */
export const PUBLIC_NAMES: readonly string[] = ["ParseError", "FormatError", "BudgetError", "budget"];

/** Types that a module exports too, under whatever name its rules leave them. */
const PUBLIC_TYPES: readonly string[] = ["Prefix", "Reader", "ReaderOptions", "Schema", "Completion"];

/** The global types that are no values. */
const GLOBAL_TYPES: readonly string[] = [
  "Record",
  "Omit",
  "ReadonlyMap",
  "ReadonlySet",
  "AsyncIterable",
  "Iterable",
  "AsyncGenerator",
  "RegExpExecArray",
];

let declarations: ReadonlyMap<string, Declaration> | undefined;

/** Notes what a module's own code takes from the runtime, and then gives just that. */
export class RuntimeUse {
  readonly names: Set<string> = new Set();
  private readonly typeNames: ReadonlySet<string>;

  /** The module's own type names come first: a rule called `table` or `map` gets the plain name, and the runtime steps aside. */
  constructor(typeNames: ReadonlySet<string>) {
    this.typeNames = typeNames;
  }

  /** What the module calls a name of the runtime, or a global one. */
  use(name: string): string {
    this.names.add(name);
    if (!this.typeNames.has(name)) return name;
    return name in globalThis || GLOBAL_TYPES.includes(name) ? `globalThis.${name}` : `$${name}`;
  }

  /** The declarations that were used, and those that they need. */
  source(): string {
    declarations ??= new Map(readDeclarations().map((declaration) => [declaration.name, declaration]));
    const texts = new Map<string, string>();
    for (const name of this.names) {
      const { comment, pieces } = declarations.get(name) ?? {};
      if (!pieces) continue;
      const code = pieces.map((piece, index) => (index % 2 ? this.use(piece) : piece)).join("");
      texts.set(name, `${comment}${[...PUBLIC_NAMES, ...PUBLIC_TYPES].includes(name) ? "export " : ""}${code}`);
    }
    return [...declarations.keys()].flatMap((name) => texts.get(name) ?? []).join("\n\n");
  }
}
