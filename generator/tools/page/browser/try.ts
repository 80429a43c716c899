// The try-it box. It only shows what the generated parser returns or throws, and always as text.

import { type Address, addressOf, followAddress, prepareWayBack } from "./address.js";
import { type Attempt, attempt, betterThan, isMismatch, reach } from "./attempt.js";
import { drawComponents } from "./components.js";
import { action, element, find, isPinned } from "./dom.js";
import { allDrafts, type Draft, offerDrafts, setAside } from "./drafts.js";
import { box, type Highlight, paint, revealMismatch, typeOver } from "./editor.js";
import { recall, remember } from "./memory.js";
import { explainMismatch } from "./mismatch.js";
import type { PageRule } from "./rules.js";

const panel = find("try");
const picker = find<HTMLSelectElement>("picker");
const crlf = find<HTMLInputElement>("crlf");
const exampleButton = find<HTMLButtonElement>("example");
const share = find<HTMLAnchorElement>("share");
const SHARE_LABEL = share.textContent;

/** The example that the box was last given. Unlike what the user typed, it may be replaced. */
let example = "";
/** Until the user chooses the line ends, they follow whichever fit. */
let hasChosenLineEnds = false;
/** The length of the text at the last update, to tell a paste from a keystroke. */
let lastLength = 0;
/** A link inside the panel shows a diagram, and must leave the result that it came from in place. */
let isShowingDiagram = false;

const chosenRule = (): PageRule => pageRules[picker.value]!;
const holdsOwnText = (): boolean => box.value !== "" && box.value !== example;

const draftInBox = (): Draft => ({
  anchor: picker.value,
  text: holdsOwnText() ? box.value : "",
  isCrlf: hasChosenLineEnds ? crlf.checked : undefined,
});

function setOwnTextAside(): void {
  if (holdsOwnText()) setAside(draftInBox());
}

/** The caller then updates what is shown. */
function fillBox({ anchor, text, isCrlf }: Draft): void {
  setOwnTextAside();
  if (pageRules[anchor]) picker.value = anchor;
  example = "";
  box.value = text;
  crlf.checked = isCrlf ?? false;
  hasChosenLineEnds = isCrlf !== undefined;
}

function restore(draft: Draft): void {
  fillBox(draft);
  update();
  box.focus();
}

function update({ reveals = true } = {}): void {
  const rule = chosenRule();
  const asTicked = attempt(rule, box.value, crlf.checked);
  const better = betterThan(asTicked, rule, box.value);
  const shown = (!hasChosenLineEnds && better) || asTicked;
  crlf.checked = shown.isCrlf;
  show(shown, rule, adviseOnLineEnds(shown, better));
  if (reveals) revealMismatch();

  lastLength = box.value.length;
  exampleButton.disabled = rule.examples.length === 0;
  find<HTMLAnchorElement>("goto").href = `#${rule.anchor}`;
  Object.assign(share, { href: addressOf(rule.anchor, box.value, shown.isCrlf), textContent: SHARE_LABEL });
  offerDrafts(box.value, restore);
}

function adviseOnLineEnds(shown: Attempt, better: Attempt | undefined): HTMLElement[] {
  if (better && better !== shown) {
    const advice =
      better.error && chosenRule().needsCrlf
        ? "This rule needs CRLF line ends. "
        : `${better.isCrlf ? "With" : "Without"} CRLF line ends it ${better.error ? "gets further" : "matches"}. `;
    const toggle = action(better.isCrlf ? "Use CRLF" : "Use LF", () => crlf.click());
    return [element("p", "advice", advice, toggle)];
  }
  const isNews = !hasChosenLineEnds && shown.isCrlf && box.value.includes("\n");
  return isNews ? [element("p", "", "Line ends are read as CRLF.")] : [];
}

function show(shown: Attempt, rule: PageRule, advice: readonly Node[]): void {
  const { input, result, error } = shown;
  const display = (state: string, summary: string, highlights: readonly Highlight[], body: readonly Node[]): void => {
    panel.dataset.state = state;
    find("verdict").textContent = summary;
    find("details").replaceChildren(...advice, ...body);
    paint(input, highlights);
  };
  if (isMismatch(error)) {
    const { summary, highlight, body } = explainMismatch(rule, input, error);
    const goThere = action("Go to the place", () => {
      box.setSelectionRange(reach(shown), reach(shown));
      box.focus();
      revealMismatch();
    });
    display("mismatch", summary, [highlight], box.value.includes("\n") ? [...body, goThere] : body);
  } else if (error) display("unknown", error.message, [], []);
  else {
    const place = (offset: number): number => pageFolding.offsetAsGiven(input, offset);
    const { tree, highlights } = drawComponents(result!, rule, place, (pointed) => paint(input, pointed));
    const whole = { start: 0, end: input.length, className: "whole" };
    display("match", `Matches ${picker.selectedOptions[0]!.text}`, highlights.length > 0 ? highlights : [whole], [
      tree,
    ]);
  }
}

function nextExample(): string {
  const { examples } = chosenRule();
  example = examples[(examples.indexOf(example) + 1) % examples.length] ?? "";
  return example;
}

function chooseRule(anchor: string): void {
  picker.value = anchor;
  if (!holdsOwnText()) {
    example = "";
    box.value = nextExample();
  }
  update();
}

function goTo({ anchor, input, isCrlf }: Address, isOpening: boolean): void {
  const keepsRule = isOpening ? location.hash === memory?.hash : isShowingDiagram || holdsOwnText();
  isShowingDiagram = false;
  if (!pageRules[anchor]) return;
  if (input !== undefined) {
    fillBox({ anchor, text: input, isCrlf });
    update();
    if (!isPinned(panel)) requestAnimationFrame(() => panel.scrollIntoView());
  } else if (!keepsRule && anchor !== picker.value) chooseRule(anchor);
}

box.addEventListener("input", (event) => {
  // Someone who is typing needs to see the caret, wherever the mismatch is.
  const { inputType, data } = event as InputEvent;
  const isKeystroke = /^delete/.test(inputType) || data?.length === 1 || box.value.length === lastLength + 1;
  update({ reveals: !isKeystroke });
});
crlf.addEventListener("change", () => {
  hasChosenLineEnds = true;
  update();
});
picker.addEventListener("change", () => chooseRule(picker.value));
exampleButton.addEventListener("click", () => {
  setOwnTextAside();
  typeOver(nextExample());
  exampleButton.focus();
});
share.addEventListener("click", async (event) => {
  // Only a page from a file or over HTTPS has a clipboard. Elsewhere the link can be copied as any other.
  event.preventDefault();
  const copied = navigator.clipboard?.writeText(share.href).then(() => true);
  share.textContent = (await copied?.catch(() => false)) ? "Copied" : "Copy this link's address";
});
panel.addEventListener("click", ({ target }) => {
  const link = (target as Element).closest("a");
  isShowingDiagram = link !== null && link !== share;
  if (isShowingDiagram) prepareWayBack(link!, panel);
});
for (const button of document.querySelectorAll<HTMLButtonElement>("button[value]")) {
  button.addEventListener("click", () => {
    // Where the box is far from the rule, Back must lead to the rule again.
    if (!isPinned(panel)) {
      history.pushState(null, "", `#${panel.id}`);
      panel.scrollIntoView();
    }
    chooseRule(button.value);
    box.focus();
  });
}
addEventListener("pagehide", () => remember({ hash: location.hash, inBox: draftInBox(), setAside: allDrafts() }));

const memory = recall();
if (memory) {
  setAside(...memory.setAside);
  fillBox(memory.inBox);
}
chooseRule(picker.value);
followAddress(goTo);
