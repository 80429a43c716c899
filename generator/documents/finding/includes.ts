import { posix } from "node:path";
import { type Diagnostic, DiagnosticError, fail } from "../../grammar/syntax/diagnostic.js";
import { LIMITS } from "../../grammar/syntax/limits.js";
import type { Source, Span } from "../../grammar/syntax/source.js";
import { mayHoldAbnf, saysAbnf } from "./document.js";
import { checkLines, tooLarge } from "./size.js";

/** Far more than a draft has. Files that include each other twice over would multiply without it. */
const MAX_INCLUDES = 1_000;
const MAX_DEPTH = 16;

const URL_OR_ABSOLUTE = /^([a-z][a-z\d+.-]*:|[\\/])/i;
const PICTURE = /\.(svg|png|jpe?g|gif|webp|pdf)$/i;

/** A document's request for another file. */
export interface Include {
  /** As written. It starts from the folder of the file that asks, unless `startsAtDocument`. */
  readonly path: string;
  readonly startsAtDocument?: boolean;
  /** Whether it asks for only some of the file's lines. */
  readonly isPartial?: boolean;
  readonly span: Span;
}

/** Follows the includes of one document. One that cannot be followed is an error if it is of ABNF, or else a warning. */
export class Includes {
  readonly warnings: Diagnostic[] = [];
  /** The files being read, outermost first, by their paths from the document's folder. */
  private readonly open: string[];
  private count = 0;
  private length: number;

  constructor(private readonly document: Source) {
    this.open = [document.name.split(/[\\/]/).at(-1)!];
    this.length = document.text.length;
  }

  /** The text for a figure of the given type. None is read for a type that holds no rules. */
  figure(include: Include, label: string | undefined): Source | undefined {
    if (!mayHoldAbnf(label) || PICTURE.test(include.path)) return undefined;
    return this.follow(include, saysAbnf(label));
  }

  /** Reads a part of the document that is kept in a file of its own, and may include others in turn. */
  part<T>(include: Include, read: (source: Source) => T): T | undefined {
    const source = this.follow(include, false);
    if (!source) return undefined;
    if (this.open.length > MAX_DEPTH) tooLarge(this.document, `${MAX_DEPTH} levels of includes`);
    this.open.push(this.pathOf(include));
    const result = read(source);
    this.open.pop();
    return result;
  }

  private follow(include: Include, isAbnf: boolean): Source | undefined {
    if (++this.count > MAX_INCLUDES) tooLarge(this.document, `${MAX_INCLUDES} includes`);
    const { path, span } = include;
    const message = (reason: string) => `cannot include ${path}: ${reason}`;
    const code = "bad-include";
    if (this.open.includes(this.pathOf(include))) fail({ code, message: message("it includes itself"), span });

    const found = this.read(include);
    if (typeof found === "string") {
      const hint = "put the file in or below the document's folder, and name it by a relative path";
      if (isAbnf || /\.abnf$/i.test(path)) fail({ code, message: message(found), span, hint });
      this.warnings.push({ severity: "warning", code, message: message(found), span, hint: `if it has ABNF, ${hint}` });
      return undefined;
    }
    this.length += found.text.length;
    if (this.length > LIMITS.fileLength) tooLarge(this.document, `${LIMITS.fileLength} characters with its includes`);
    checkLines(found);
    return found;
  }

  /** The file, or why there is none. */
  private read(include: Include): Source | string {
    if (URL_OR_ABSOLUTE.test(include.path)) return "only a relative path is followed, and nothing is fetched";
    if (include.isPartial) return "only a whole file can be included";
    if (!this.document.include) return "the document was given as text, so it has no folder";
    try {
      return this.document.include(this.pathOf(include));
    } catch (error) {
      if (error instanceof DiagnosticError) return error.message;
      throw error;
    }
  }

  private pathOf({ path, startsAtDocument }: Include): string {
    return posix.join(startsAtDocument ? "." : posix.dirname(this.open.at(-1)!), path.replaceAll("\\", "/"));
  }
}
