// The chart's records. Each is known by its index in `Search.records`, and 0 is none.
// A frame is one use of a rule from one position. An item says that a frame has come to a node at a position.

/** An item's node, or a frame's entry. */
export const NODE = 0;

/** The position of an item, or at which a frame starts. */
export const POSITION = 1;

/** An item's frame. A frame has itself here. */
export const FRAME = 2;

/** An item's `Counter`. The numbers are an index into `Search.numberLists`. */
export const COUNT = 3;
export const NUMBERS = 4;

/** The bits of the rules that span all that an item has matched. */
export const SPANNING = 5;

/** How the item has treated the token in hand: see `preference.ts`. A frame is for one treatment at its start. */
export const TREATMENT = 6;

/** The way to an item: the item before it, the move from there and, if that was a call, the callee's last item. */
export const FROM = 7;
export const MOVE = 8;
export const VIA = 9;

/** A record for another way to the same item. */
export const OTHER_WAY = 10;

/** The next record in whichever list holds this one. */
export const LINK = 11;

export const RECORD_SIZE = 12;

/** A frame's list of callers, each an item as it was at the call. */
export const CALLERS: number = FROM;

/** A frame's list of its empty matches, each with the last item as its VIA. */
export const EMPTY_MATCHES: number = MOVE;

/** A frame's first item. */
export const FIRST_ITEM: number = VIA;
