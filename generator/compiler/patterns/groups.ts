// The named groups of a pattern: one for each field of the result that it can be sure of.

import { obtain } from "../../support/maps.js";
import type { Capture } from "../shape/model.js";

/** The keys that lead from the result to a field. */
export type Path = readonly string[];

/** PCRE before 10.44 takes no longer name. */
const LONGEST_NAME = 32;

export class Groups {
  /** By the number of each group, less one. */
  private readonly paths: Path[] = [];
  private readonly numbers = new Map<string, number>();
  private readonly givenUp = new Set<number>();
  private readonly recursive = new Set<string>();

  /** The group of a capture in the object at `path`, and the path for the captures within it. */
  enter(path: Path, { field, shape }: Capture): { group: number | undefined; inner: Path | undefined } {
    if (!field) return { group: undefined, inner: path };
    const own = [...path, field.key];
    const group = obtain(this.numbers, own.join("."), () => this.paths.push(own));
    const canRepeat = field.isArray || field.repeats !== undefined;
    if (canRepeat || shape.kind === "label") this.givenUp.add(group);
    const inner = shape.kind !== "object" ? path : canRepeat ? undefined : own;
    return { group: this.isGivenUp(group) ? undefined : group, inner };
  }

  giveUp(groups: readonly number[]): void {
    for (const group of groups) this.givenUp.add(group);
  }

  /** The object at this path has a recursive part, which is written with no groups. */
  giveUpWithin(path: Path): void {
    this.recursive.add(path.join("."));
  }

  isGivenUp(group: number): boolean {
    return this.givenUp.has(group) || this.recursive.has(this.paths[group - 1]!.slice(0, -1).join("."));
  }

  /** The fields that have no group, short of those within an array. */
  get missing(): string[] {
    const fields = [...this.numbers].filter(([, group]) => this.isGivenUp(group)).map(([field]) => field);
    return [...fields, ...[...this.recursive].map((path) => `the fields of ${path || "the result"}`)];
  }

  /** Names each group by its field's key, with as many keys before that as tell it from the others. */
  name(groups: readonly number[]): Map<number, { name: string; path: Path }> {
    const paths = groups.map((group) => this.paths[group - 1]!);
    const endOf = (path: Path, count: number): string => path.slice(-count).join("_").replace(/\W/g, "_");
    const taken = new Set<string>();
    return new Map(
      paths.map((path, index) => {
        let count = 1;
        while (
          count < path.length &&
          paths.some((other) => other !== path && endOf(other, count) === endOf(path, count))
        )
          count++;
        const wanted = endOf(path, count).replace(/^(?=\d)/, "_");
        let name = wanted.slice(0, LONGEST_NAME);
        for (let copy = 2; taken.has(name); copy++) name = wanted.slice(0, LONGEST_NAME - String(copy).length) + copy;
        taken.add(name);
        return [groups[index]!, { name, path }];
      }),
    );
  }
}
