// Whatever replaces the user's own text in the box sets it aside first. Each such draft has a button that brings it back.

import { action, element, find } from "./dom.js";

/** All that decides a verdict. */
export interface Draft {
  readonly anchor: string;
  readonly text: string;
  /** Undefined until the user chooses. */
  readonly isCrlf: boolean | undefined;
}

/** Enough to know a text by. The style sheet cuts it to one line. */
const LONGEST_EXCERPT = 80;

/** The latest first. */
let drafts: readonly Draft[] = [];

export const allDrafts = (): readonly Draft[] => drafts;

export function setAside(...added: Draft[]): void {
  drafts = [...added, ...drafts.filter(({ text }) => !added.some((draft) => draft.text === text))];
}

/** Offers all but the one that is in the box. */
export function offerDrafts(textInBox: string, restore: (draft: Draft) => void): void {
  const buttonFor = (draft: Draft): HTMLElement => {
    const button = action("Bring back ", () => {
      drafts = drafts.filter((other) => other !== draft);
      restore(draft);
    });
    button.append(element("code", "", draft.text.slice(0, LONGEST_EXCERPT)));
    return button;
  };
  find("drafts").replaceChildren(...drafts.filter(({ text }) => text !== textInBox).map(buttonFor));
}
