import { readMasthead } from "../../documents/citations/masthead.js";
import type { GrammarFile } from "../../documents/definitions/file.js";
import { spell } from "../../documents/definitions/prose.js";
import { readOnce } from "../../documents/load.js";
import { DiagnosticError, fail } from "../../grammar/syntax/diagnostic.js";
import type { Source } from "../../grammar/syntax/source.js";
import { obtain } from "../../support/maps.js";

/** Gives an RFC under the name that it is to have, or nothing if there is no such RFC to be had. */
export type FetchRfc = (number: number, name: string) => Promise<Source | undefined>;

/** Gives the numbers of the RFCs that obsolete one. */
export type FetchSuccessors = (number: number) => Promise<readonly number[]>;

/** Each reference of each document may have to be read, and this is several times what that has come to. */
const MOST_RFCS = 500;

export const rfcNumber = (id: string | undefined): number | undefined =>
  id !== undefined && /^RFC\d+$/.test(id) ? Number(id.slice(3)) : undefined;

/** Where `add` saves a file of an RFC's, as the config names it. */
export const savedPath = (id: string, ending: string): string => `abnf/${id.toLowerCase()}${ending}`;

/** The RFCs that one run comes across. Each is fetched and read once. */
export class Shelf {
  private readonly files = new Map<string, Promise<GrammarFile | undefined>>();
  private readonly successors = new Map<string, Promise<readonly number[]>>();
  private readonly fetchRfc: FetchRfc;
  private readonly fetchSuccessors: FetchSuccessors;

  constructor(fetchRfc: FetchRfc, fetchSuccessors: FetchSuccessors) {
    this.fetchRfc = fetchRfc;
    this.fetchSuccessors = fetchSuccessors;
  }

  /** Puts a file that the project already has in place of the RFC that it is. */
  keep(file: GrammarFile): void {
    if (file.id !== undefined) this.files.set(file.id, Promise.resolve(file));
  }

  /** Nothing for a draft, or for any other document that is not an RFC. */
  get(id: string): Promise<GrammarFile | undefined> {
    return obtain(this.files, id, async () => {
      const number = rfcNumber(id);
      if (number === undefined) return undefined;
      if (this.files.size >= MOST_RFCS)
        fail({ code: "limit", message: `the citations lead to over ${MOST_RFCS} RFCs` });
      const source = await this.fetchRfc(number, savedPath(id, ".txt"));
      return source && readRfc(id, source);
    });
  }

  /** Those that are to be had. */
  async getAll(ids: readonly string[]): Promise<GrammarFile[]> {
    return (await Promise.all(ids.map((id) => this.get(id)))).filter((file) => file !== undefined);
  }

  /** The RFCs that obsolete one, by the publisher's word and their own. */
  async successorsOf(id: string): Promise<GrammarFile[]> {
    const numbers = await obtain(this.successors, id, () => this.fetchSuccessors(rfcNumber(id)!));
    const files = await this.getAll([...new Set(numbers)].map((number) => `RFC${number}`));
    return files.filter(({ source }) => readMasthead(source).obsoletes.includes(id));
  }

  /** An RFC that must be there, and have rules. `place` is where it was looked for. */
  async require(number: number, place: string): Promise<GrammarFile> {
    const file =
      (await this.get(`RFC${number}`)) ?? fail({ code: "unknown-rfc", message: `${place} has no RFC ${number}` });
    if (file.failures.length > 0) throw new DiagnosticError(file.failures);
    return file;
  }

  all(): Promise<GrammarFile[]> {
    return this.getAll([...this.files.keys()]);
  }
}

async function readRfc(id: string, source: Source): Promise<GrammarFile> {
  const file = await readOnce(source);
  if (file.id === id) return file;
  return fail({
    code: "bad-download",
    message: `what was given as ${id.toLowerCase()}.txt says that it is ${spell(file.id!)}`,
  });
}
