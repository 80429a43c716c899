import type { Attribute, AttributeInput, CookieDateFields, SetCookieFields, SetCookieInput } from "./parser.js";

export type Cookie = {
  name: string;
  value: string;
  expires: Date | undefined;
  maxAge: number | undefined;
  domain: string | undefined;
  path: string | undefined;
  sameSite: "Strict" | "Lax" | "None" | undefined;
  secure: boolean;
  httpOnly: boolean;
  partitioned: boolean;
  extensions: Map<string, string>;
  /** `index` counts the attributes from 0. */
  ignored: { index: number; why: string }[];
};
type Given = Pick<Cookie, "name" | "value"> & Partial<Cookie>;

const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/** RFC 6265, 5.1.1: each token is the first of time, day, month and year that it can be and that is still missing. */
export const cookieDate = {
  decode({ tokens }: CookieDateFields): Date | undefined {
    let time: number | undefined, day: number | undefined, month: number | undefined, year: number | undefined;
    for (const { digits = "", minute, second = 0, month: name } of tokens) {
      const number = Number(digits);
      const isShort = digits.length === 1 || digits.length === 2;
      if (time === undefined && isShort && minute !== undefined) {
        if (number > 23 || minute > 59 || second > 59) return undefined;
        time = (number * 60 + minute) * 60 + second;
      } else if (day === undefined && isShort) day = number;
      else if (name) month ??= MONTHS.indexOf(name);
      else if (digits.length >= 2 && digits.length <= 4)
        year ??= number + (number < 70 ? 2000 : number < 100 ? 1900 : 0);
    }
    if (time === undefined || day === undefined || month === undefined || year === undefined) return undefined;
    const date = new Date(Date.UTC(year, month, day, 0, 0, time));
    return year > 1600 && date.getUTCDate() === day ? date : undefined;
  },
  encode(date: Date | undefined): string {
    const year = date?.getUTCFullYear() ?? Number.NaN;
    if (!(date && year > 1600 && year < 10_000)) throw new RangeError("a cookie's date is in the years 1601 to 9999");
    return date.toUTCString();
  },
};

export const setCookie = {
  /** The last of two attributes holds (5.3). A bad Path or SameSite counts, and stands for the default. */
  decode({ name, value, attributes }: SetCookieFields): Cookie {
    let expires: Cookie["expires"], maxAge: Cookie["maxAge"], sameSite: Cookie["sameSite"];
    let domain: string | undefined, path: string | undefined;
    let [secure, httpOnly, partitioned] = [false, false, false];
    const extensions = new Map<string, string>();
    const ignored: Cookie["ignored"] = [];
    for (let index = 0; index < attributes.length; index++) {
      const { attribute, date, seconds, enforcement, name, value } = attributes[index] as Attribute;
      if (date) expires = date;
      else if (seconds !== undefined) maxAge = seconds;
      else if (attribute === "Domain" && value !== undefined) domain = value || undefined;
      else if (attribute === "Path" && value) path = value;
      else if (enforcement) sameSite = enforcement;
      else if (attribute === "Secure") secure = true;
      else if (attribute === "HttpOnly") httpOnly = true;
      else if (attribute === "Partitioned") partitioned = true;
      else if (name) extensions.set(name, value ?? "");
      else if (attribute !== "nameless") {
        if (attribute === "Path") path = undefined;
        if (attribute === "SameSite") sameSite = undefined;
        ignored.push({ index, why: `${attribute} has no valid value` });
      }
    }
    return { name, value, expires, maxAge, domain, path, sameSite, secure, httpOnly, partitioned, extensions, ignored };
  },
  encode({ expires, maxAge, domain, path, sameSite, extensions, ignored: _, ...others }: Given): SetCookieInput {
    const { secure, httpOnly, partitioned, ...rest } = others;
    const attributes: (AttributeInput | false | undefined)[] = [
      expires !== undefined && { attribute: "Expires", date: expires },
      maxAge !== undefined && { attribute: "Max-Age", seconds: maxAge },
      domain !== undefined && { attribute: "Domain", value: domain },
      path !== undefined && { attribute: "Path", value: path },
      secure && { attribute: "Secure" },
      httpOnly && { attribute: "HttpOnly" },
      sameSite !== undefined && { attribute: "SameSite", enforcement: sameSite },
      partitioned && { attribute: "Partitioned" },
    ];
    for (const [name, value] of extensions ?? [])
      attributes.push({ attribute: "extension", name, value: value || undefined });
    return { ...rest, attributes: attributes.filter((one) => typeof one === "object") };
  },
};
