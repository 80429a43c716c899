// Narrows the index to the rules whose names hold what is typed. Enter goes to the first of them.

const index = document.querySelector<HTMLDetailsElement>("#index")!;
const filter = index.querySelector("input")!;

filter.addEventListener("input", () => {
  const wanted = filter.value.trim().toLowerCase();
  for (const item of index.querySelectorAll("li")) item.hidden = !item.textContent.toLowerCase().includes(wanted);
});

filter.addEventListener("keydown", ({ key }) => {
  if (key === "Enter") index.querySelector<HTMLAnchorElement>("li:not([hidden]) a")?.click();
});

// Where the index stands above the rules and not beside them, it starts folded.
index.open = getComputedStyle(index.parentElement!).position === "sticky";
