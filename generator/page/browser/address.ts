// The address of a rule is `#rule-NAME`, in any case. With `?input=TEXT` after that, it also carries text to try.

export interface Address {
  readonly anchor: string;
  readonly input: string | undefined;
}

export function addressOf(anchor: string, input: string): string {
  return `#${anchor}?${new URLSearchParams({ input })}`;
}

/** Tells the listener of the rule that the page opens at, and of each that it goes to later. */
export function followAddress(listener: (address: Address, isOpening: boolean) => void = () => {}): void {
  const follow = (isOpening: boolean): void => {
    const [, wanted = "", query] = /^#([^?]*)(.*)/.exec(location.hash) ?? [];
    const anchors = Array.from(document.querySelectorAll("article"), ({ id }) => id);
    const anchor = anchors.includes(wanted) ? wanted : anchors.find((id) => id.toLowerCase() === wanted.toLowerCase());
    if (!anchor) return;
    // The browser finds a rule only by its exact anchor.
    if (location.hash !== `#${anchor}`) location.replace(Object.assign(new URL(location.href), { hash: anchor }));
    listener({ anchor, input: new URLSearchParams(query).get("input") ?? undefined }, isOpening);
  };
  addEventListener("hashchange", () => follow(false));
  follow(true);
}
