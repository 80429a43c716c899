import { charsOf, difference, has, intersection, union } from "../../grammar/charset.js";
import type { CharSet } from "../../grammar/model.js";
import { obtain } from "../../support/maps.js";
import type { Program } from "../compile/program.js";
import { typeName } from "../shape/names.js";
import type { Conversion, Decoding, Quoting } from "../shape/values/model.js";
import { quote } from "./escape.js";
import type { Naming } from "./naming.js";
import type { RuntimeUse } from "./runtime.js";
import { decodedType } from "./types.js";
import { refusalOf } from "./values.js";

export interface DecoderView {
  readonly name: string;
  readonly type: string;
  /** What each conversion but the last gives. */
  readonly steps: readonly { readonly name: string; readonly code: string }[];
  readonly result: string;
  readonly quotes: { readonly name: string; readonly value: string } | undefined;
}

const MOST_DIGITS_SUMMED = 4;

/** Writes a function for each rule's conversions, once something asks for it. */
export class Decoders {
  private readonly program: Program;
  private readonly naming: Naming;
  private readonly runtime: RuntimeUse;
  private readonly known = new Map<string, DecoderView>();
  readonly views: DecoderView[] = [];

  constructor(program: Program, naming: Naming, runtime: RuntimeUse) {
    this.program = program;
    this.naming = naming;
    this.runtime = runtime;
  }

  nameOf(decoding: Decoding): string {
    return this.viewOf(decoding).name;
  }

  /** Code for the functions that list the texts of a value, in the order that `format` applies them. */
  formsOf(decoding: Decoding): string[] {
    const call = (name: string, ...options: unknown[]): string =>
      options.length
        ? `(value${options.includes("isCautious") ? ", isCautious" : ""}) => ${this.runtime.use(name)}(value, ${options.join(", ")})`
        : this.runtime.use(name);
    return decoding.conversions.toReversed().map((conversion): string => {
      switch (conversion.name) {
        case "integer":
          return call("integerForms", conversion.width, conversion.radix);
        case "clamped":
          return call("integerForms", conversion.width, 10);
        case "number":
          return call("numberForms", conversion.width);
        case "unquoted":
          return call(
            "quotedForms",
            this.viewOf(decoding).quotes!.name,
            this.readerOf(conversion, false),
            "isCautious",
          );
        case "percent-decoded":
          return call("percentForms", `/[^${characterClass(conversion.plain)}]/gu`, "isCautious");
        default:
          return call(conversion.name === "base64" ? "base64Forms" : "caseForms");
      }
    });
  }

  private viewOf(decoding: Decoding): DecoderView {
    return obtain(this.known, `${decoding.rule.id} ${decoding.gives}`, () => {
      this.views.push(this.describe(decoding));
      return this.views.at(-1)!;
    });
  }

  private describe(decoding: Decoding): DecoderView {
    const { naming, program, runtime } = this;
    const { rule, before, after, conversions, gives } = decoding;
    const owner = typeName(rule.name);
    const unquoted = conversions.find((conversion) => conversion.name === "unquoted");
    const quotes = unquoted && { name: naming.constant(`${owner}Quotes`), value: quotesLiteral(unquoted.quotings) };

    const steps: DecoderView["steps"][number][] = [];
    let range = `input, start${before && ` + ${before.length}`}, end${after && ` - ${after.length}`}`;
    let readsOctets = Boolean(program.settings.octets);
    for (const conversion of conversions) {
      const call =
        this.sumOfDigits(conversion, before.length, after.length) ??
        `${this.readerOf(conversion, readsOctets)}(${range}${conversion === unquoted ? `, ${quotes!.name}` : ""})`;
      const problem = refusalOf(conversion);
      const name = steps.length ? `text${steps.length + 1}` : "text";
      steps.push({
        name,
        code: problem ? `${call} ?? ${runtime.use("refuse")}(${quote(rule.name)}, start, ${quote(problem)})` : call,
      });
      range = `${name}, 0, ${name}.length`;
      readsOctets &&= conversion.name !== "percent-decoded";
    }
    const last = steps.pop()?.code ?? "input.slice(start, end)";
    const result = gives === "text" && program.settings.octets ? `${runtime.use("octetsOfString")}(${last})` : last;
    return { name: naming.constant(`decode${owner}`), type: decodedType(program, decoding), steps, result, quotes };
  }

  /** For the parts of a date, a loop would take longer than all else. `before` and `after` are the lengths of the frame. */
  private sumOfDigits(conversion: Conversion, before: number, after: number): string | undefined {
    if (conversion.name !== "integer" || !conversion.isShort || !conversion.isFixed) return undefined;
    const { width } = conversion;
    if (width < 2 || width > MOST_DIGITS_SUMMED) return undefined;
    const digitAt = this.runtime.use("digitAt");
    const leading = Array.from({ length: width - 1 }, (_, index) => {
      const offset = before + index;
      return `${digitAt}(input, start${offset ? ` + ${offset}` : ""}) * ${10 ** (width - 1 - index)}`;
    });
    return [...leading, `${digitAt}(input, end - ${after + 1})`].join(" + ");
  }

  private readerOf(conversion: Conversion, readsOctets: boolean): string {
    const { runtime } = this;
    if (conversion.name === "unquoted") return runtime.use(conversion.isPadded ? "unpaddedAt" : "unquotedAt");
    if (conversion.name === "lowercase" && conversion.isAscii) return runtime.use("asciiLowercaseAt");
    if (conversion.name === "integer" && conversion.isShort) return runtime.use("digitsAt");
    if (conversion.name === "integer" && conversion.radix === 16) return runtime.use("hexadecimalAt");
    if (conversion.name !== "percent-decoded") return runtime.use(`${conversion.name}At`);
    return runtime.use(readsOctets ? "percentDecodedOctetsAt" : "percentDecodedAt");
  }
}

const ASCII: CharSet = [[0, 0x7f]];

function quotesLiteral([quoting, ...others]: readonly Quoting[]): string {
  const { delimiter, escape: escaper, escapable, plain, hasFolds } = quoting!;
  const escapeSet = charsOf(escaper);
  // A string's units are not the grammar's values beyond ASCII, so there an escape takes all or none.
  const following = union([
    intersection(escapable, ASCII),
    difference(escapable, ASCII).length ? [[0x80, 0xffff]] : [],
  ]);
  const standsAlone = escaper === "\\" && has(plain, 0x5c);
  // Mail's obsolete syntax can escape a line end, but no other reader of lines would know that.
  const needed = union([difference(ASCII, union([plain, charsOf("\r\n")])), escapeSet, charsOf(delimiter)]);
  const special = intersection(escapable, needed);
  const members = [
    `delimiter: ${quote(delimiter)}`,
    `escape: ${quote(escaper)}`,
    ...(standsAlone ? [`unescapable: /[^${characterClass(following)}]/`] : []),
    ...(hasFolds ? ["hasFolds: true"] : []),
    ...(special.length ? [`special: /[${characterClass(special)}]/g`] : []),
    ...(others.length ? [`other: ${quotesLiteral(others)}`] : []),
  ];
  return `{ ${members.join(", ")} }`;
}

const WRITTEN_AS_THEY_ARE = charsOf("!\"#%&',:;<=>@_`~");

/** The inside of a class of a regular expression. */
function characterClass(set: CharSet): string {
  const write = (code: number): string => {
    const char = String.fromCharCode(code);
    if (has(WRITTEN_AS_THEY_ARE, code) || /\w/.test(char)) return char;
    if (char === "\\") return "\\\\";
    return code > 0xff ? `\\u${code.toString(16)}` : `\\x${code.toString(16).padStart(2, "0")}`;
  };
  return set.map(([first, last]) => (first === last ? write(first) : `${write(first)}-${write(last)}`)).join("");
}
