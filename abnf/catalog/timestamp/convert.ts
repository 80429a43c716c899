import type { TimestampInput } from "./parser.js";

export interface DateTime {
  year: number;
  month: number;
  day: number;
  hour: number;
  minute: number;
  second: number;
  /** The digits after the point, as written. */
  fraction?: string | undefined;
  /** Minutes east of UTC. "Z" and "-00:00" have none: they give UTC, and no local offset (RFC 9557, 2). */
  offset?: number | undefined;
}

const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;
const DAYS_BEFORE_MONTH = [0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365];
const DAYS_BEFORE_1970 = 719_528;

/** Days from the start of 1970 to that of a month, where 13 is next January. `Date.UTC` would take year 50 for 1950. */
const daysBefore = (year: number, month: number): number => {
  const years = month > 2 ? year + 1 : year;
  const leapDays = ((years + 3) >> 2) - (((years + 99) / 100) | 0) + (((years + 399) / 400) | 0);
  return year * 365 + leapDays + DAYS_BEFORE_MONTH[month - 1]! - DAYS_BEFORE_1970;
};

const digitAt = (digits: string, at: number): number => (at < digits.length ? digits.charCodeAt(at) - 0x30 : 0);

/** RFC 3339, 5.7. Which months will have one is not known ahead. */
function checkLeapSecond(minuteStart: number): void {
  const endsMonth = new Date(minuteStart + MINUTE).toISOString().includes("-01T00:00");
  if (!endsMonth) throw new RangeError("a leap second must be the last of a month in UTC");
}

export const timestamp = {
  decode(fields: TimestampInput): DateTime & { readonly epochMilliseconds: number } {
    const { year, month, day, hour, minute, second, fraction, sign, offsetHour = 0, offsetMinute = 0 } = fields;
    const days = daysBefore(year, month) + day - 1;
    if (day > 28 && days >= daysBefore(year, month + 1)) throw new RangeError("the month has no such day");
    const distance = offsetHour * 60 + offsetMinute;
    const offset = sign === undefined ? undefined : sign === "+" ? distance : -distance || undefined;
    const minuteStart = days * DAY + (hour * 60 + minute - (offset ?? 0)) * MINUTE;
    if (second === 60) checkLeapSecond(minuteStart);
    const milliseconds = fraction ? digitAt(fraction, 0) * 100 + digitAt(fraction, 1) * 10 + digitAt(fraction, 2) : 0;
    // The epoch's count has no leap seconds. Staying within the minute keeps timestamps in order.
    const epochMilliseconds = minuteStart + Math.min(second * 1000 + milliseconds, MINUTE - 1);
    return { year, month, day, hour, minute, second, fraction, offset, epochMilliseconds };
  },
  encode({ offset, epochMilliseconds: _, ...clock }: DateTime & { epochMilliseconds?: number }): TimestampInput {
    const [sign, distance] = [offset !== undefined && offset < 0 ? "-" : "+", Math.abs(offset ?? 0)] as const;
    const zone = offset !== undefined && { sign, offsetHour: Math.floor(distance / 60), offsetMinute: distance % 60 };
    const fields = { ...clock, ...zone };
    timestamp.decode(fields); // It throws for a day or a leap second that cannot be.
    return fields;
  },
};
