// Narrows the index to the rules whose names hold what is typed. Enter goes to the best of them.

import { find, isPinned } from "./dom.js";

const index = find<HTMLDetailsElement>("index");
const field = index.querySelector("input")!;
const items = [...index.querySelectorAll("li")];

/** Lower is better, and -1 is no hit. "Host" means `Host` before `host`, `hostname` and `uri-host`. */
function rank(name: string, typed: string): number {
  const [have, want] = [name.toLowerCase(), typed.toLowerCase()];
  return [name === typed, have === want, have.startsWith(want), have.includes(want)].indexOf(true);
}

field.addEventListener("input", () => {
  const typed = field.value.trim();
  const hits = items.map((item) => ({ item, rank: rank(item.dataset.name!, typed) })).filter((hit) => hit.rank >= 0);
  const shown = new Set(hits.map(({ item }) => item));
  const best = typed ? hits.sort((a, b) => a.rank - b.rank)[0]?.item : undefined;
  for (const item of items) {
    item.hidden = !shown.has(item);
    item.classList.toggle("best", item === best);
  }
  find("no-hits").textContent = hits.length > 0 ? "" : `No rule's name has “${typed}” in it.`;
});

field.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  index.querySelector<HTMLAnchorElement>(".best a")?.click();
});

// Where the index stands above the rules and not beside them, it starts folded.
index.open = isPinned(index.parentElement!);
