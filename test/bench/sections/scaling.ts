// Each row's `parse` at a size and at ten times it, on valid input and on input that fails at its very end.

import { printGrowth, type Sizes, type Workload } from "../growth.js";
import { flat, reseed } from "../inputs.js";
import { chooseRows } from "../rows/choose.js";
import { functionsOf } from "../rows/exports.js";
import { LONG_INPUTS, type LongInput } from "../rows/long-inputs.js";
import { savedModule } from "../rows/modules.js";

/** Long enough that throwing an error counts for little, and short enough that a result fits in V8's young generation. */
const SIZES: Sizes = [10_000, 100_000];

/** A module starts with buffers that hold most of the small size, which so seems to need next to nothing. */
const LEAST_BYTES = 4;

/** A first call on this much unpacks the tables, whose bytes would otherwise count for the small size and hide growth. */
const FIRST_CALL_SIZE = 100;

const withStrayCharacter = (text: string) => `${text}\x00`;

/** Tells whether the error is in the right place. One of another kind, such as a spent budget, is passed on. */
const failsAtEnd = (parse: (text: string) => unknown) => (text: string) => {
  try {
    parse(text);
    return false;
  } catch (error) {
    if (error.name !== "ParseError") throw error;
    return error.offset >= text.length - 1;
  }
};

export async function scaling(names: string[]) {
  const workloads: Workload[] = [];
  for (const row of chooseRows(names).filter(({ isExtra }) => !isExtra)) {
    const { url } = await savedModule(row);
    // Each workload has its own copy of the module, so that it does not find its buffers grown by the other.
    const parserFor = async (copy: string) => functionsOf(await import(`${url}?${copy}`), row.rule).parse;
    const { make, spoil = withStrayCharacter }: LongInput = LONG_INPUTS[row.name];
    const valid = (length: number) => {
      reseed();
      return flat(make(length));
    };
    const measure = (title: string, text: (length: number) => string, parse: (text: string) => unknown) => {
      parse(text(FIRST_CALL_SIZE));
      workloads.push({ title, sizes: SIZES, make: text, functions: { parse } });
    };
    const spoiled = (length: number) => flat(spoil(valid(length)));
    measure(row.title, valid, await parserFor("valid"));
    measure("the same, failing at its end", spoiled, failsAtEnd(await parserFor("spoiled")));
  }
  printGrowth(workloads, LEAST_BYTES);
}
