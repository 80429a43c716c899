import type { TimestampFields } from "./parser.js";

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
function daysBefore(year: number, month: number): number {
  const years = month > 2 ? year + 1 : year;
  const leapDays = ((years + 3) >> 2) - (((years + 99) / 100) | 0) + (((years + 399) / 400) | 0);
  return year * 365 + leapDays + DAYS_BEFORE_MONTH[month - 1]! - DAYS_BEFORE_1970;
}

function millisecondsOf(fraction: string): number {
  let milliseconds = 0;
  for (let at = 0; at < 3; at++)
    milliseconds = milliseconds * 10 + (at < fraction.length ? fraction.charCodeAt(at) - 0x30 : 0);
  return milliseconds;
}

export const timestamp = {
  decode(fields: TimestampFields): DateTime & { readonly epochMilliseconds: number } {
    const { year, month, day, hour, minute, second, fraction, sign, offsetHour = 0, offsetMinute = 0 } = fields;
    const days = daysBefore(year, month) + day - 1;
    if (day > 28 && days >= daysBefore(year, month + 1)) throw new RangeError("the month has no such day");
    const distance = offsetHour * 60 + offsetMinute;
    const offset = sign === "+" ? distance : distance > 0 ? -distance : undefined;
    const minuteStart = days * DAY + (hour * 60 + minute - (offset ?? 0)) * MINUTE;
    // RFC 3339, 5.7. Which months will have one is not known ahead.
    if (second === 60 && !new Date(minuteStart + MINUTE).toISOString().includes("-01T00:00")) {
      throw new RangeError("a leap second must be the last of a month in UTC");
    }
    // The epoch's count has no leap seconds. Staying within the minute keeps timestamps in order.
    const epochMilliseconds = minuteStart + Math.min(second * 1000 + millisecondsOf(fraction ?? ""), MINUTE - 1);
    return { year, month, day, hour, minute, second, fraction, offset, epochMilliseconds };
  },
  encode({ year, month, day, hour, minute, second, fraction, offset }: DateTime): TimestampFields {
    const distance = offset === undefined ? undefined : Math.abs(offset);
    const sign = offset === undefined ? undefined : offset < 0 ? "-" : "+";
    const [offsetHour, offsetMinute] = distance === undefined ? [] : [Math.floor(distance / 60), distance % 60];
    const fields: TimestampFields = {
      year,
      month,
      day,
      hour,
      minute,
      second,
      fraction,
      sign,
      offsetHour,
      offsetMinute,
    };
    timestamp.decode(fields); // It throws for a day or a leap second that cannot be.
    return fields;
  },
};
