// The address of a rule is `#rule-NAME`, in any case. With `?input=TEXT` after that, it also carries text to try, and with
// `&ends=crlf` or `&ends=lf`, how to read the line ends of that text.

import { find } from "./dom.js";

export interface Address {
  readonly anchor: string;
  readonly input: string | undefined;
  readonly isCrlf: boolean | undefined;
}

const PREFIX = "rule-";

export function addressOf(anchor: string, input: string, isCrlf: boolean): string {
  const query = new URLSearchParams({ input });
  if (input.includes("\n")) query.set("ends", isCrlf ? "crlf" : "lf");
  return `#${anchor}?${query}`;
}

/** Tells the listener of the rule that the page opens at, and of each that it goes to later. */
export function followAddress(listener: (address: Address, isOpening: boolean) => void = () => {}): void {
  const follow = (isOpening: boolean): void => {
    const [, wanted = "", query] = /^#([^?]*)(.*)/.exec(location.hash) ?? [];
    const anchors = Array.from(document.querySelectorAll("article"), ({ id }) => id);
    const anchor = anchors.includes(wanted) ? wanted : anchors.find((id) => id.toLowerCase() === wanted.toLowerCase());
    tellOfMissingRule(!anchor && wanted.toLowerCase().startsWith(PREFIX) ? wanted.slice(PREFIX.length) : undefined);
    if (!anchor) return;
    // The browser finds a rule only by its exact anchor.
    if (location.hash !== `#${anchor}`) location.replace(Object.assign(new URL(location.href), { hash: anchor }));
    const parameters = new URLSearchParams(query);
    const isCrlf = parameters.has("ends") ? parameters.get("ends") === "crlf" : undefined;
    listener({ anchor, input: parameters.get("input") ?? undefined, isCrlf }, isOpening);
  };
  addEventListener("hashchange", () => follow(false));
  follow(true);
}

function tellOfMissingRule(name: string | undefined): void {
  const notice = find("missing");
  notice.textContent = name === undefined ? "" : `This page has no rule “${name}”.`;
  if (name !== undefined) notice.scrollIntoView({ block: "center" });
}

/** A link to where the address already is adds nothing to the history, so Back would leave the page. */
export function prepareWayBack(link: HTMLAnchorElement, from: HTMLElement): void {
  if (link.hash === location.hash) history.replaceState(null, "", `#${from.id}`);
}
