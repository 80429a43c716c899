export const find = <Found extends HTMLElement>(id: string): Found => document.getElementById(id) as Found;

/** Strings become text, never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/** A button that looks like a link. */
export function action(label: string, act: () => void): HTMLButtonElement {
  const button = element("button", "action", label);
  button.addEventListener("click", act);
  return button;
}

/** The items, with a separator between each two. */
export function joined(items: readonly (Node | string)[], separator: string): (Node | string)[] {
  return items.flatMap((item, index) => (index > 0 ? [separator, item] : [item]));
}

/** Whether it stays in view as the page scrolls, which it does on a wide screen. */
export const isPinned = (part: Element): boolean => getComputedStyle(part).position === "sticky";
