// Each row's `parse` at a size and at ten times it, on valid input and on input that fails at its very end.

import { printGrowth, type Sizes, type Workload } from "../growth.js";
import { flat, reseed } from "../inputs.js";
import { chooseRows } from "../rows/choose.js";
import { functionsOf } from "../rows/exports.js";
import { LONG_INPUTS, type LongInput } from "../rows/long-inputs.js";
import { savedModule } from "../rows/modules.js";

/** The small one is long enough that the cost of throwing an error does not hide that of finding it. */
const SIZES: Sizes = [20_000, 200_000];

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
    const { parse } = functionsOf(await import((await savedModule(row)).url), row.rule);
    const { make, spoil = withStrayCharacter }: LongInput = LONG_INPUTS[row.name];
    const valid = (length: number) => {
      reseed();
      return flat(make(length));
    };
    workloads.push(
      { title: row.title, sizes: SIZES, make: valid, functions: { parse } },
      {
        title: "the same, failing at its end",
        sizes: SIZES,
        make: (length) => flat(spoil(valid(length))),
        functions: { parse: failsAtEnd(parse) },
      },
    );
  }
  printGrowth(workloads);
}
