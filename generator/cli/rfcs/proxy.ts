import type { Dispatcher } from "undici";
import { fail } from "../../grammar/syntax/diagnostic.js";

/** Sends requests as `HTTPS_PROXY`, `HTTP_PROXY` and `NO_PROXY` say. */
export async function openDispatcher(): Promise<Dispatcher> {
  const { EnvHttpProxyAgent } = await import("undici");
  return new EnvHttpProxyAgent({
    httpProxy: proxyIn("HTTP_PROXY"),
    httpsProxy: proxyIn("HTTPS_PROXY"),
    // Proxies commonly allow a tunnel only to port 443, so plain HTTP is handed to them as it is.
    proxyTunnel: false,
  });
}

/** As for curl, the variable may be in lower case, and "proxy:3128" means HTTP. Empty if there is none. */
function proxyIn(variable: string): string {
  const value = process.env[variable.toLowerCase()] || process.env[variable];
  if (!value) return "";
  const url = value.includes("://") ? value : `http://${value}`;
  if (/^https?:/i.test(url) && URL.canParse(url)) return url;
  // The value may hold a password, so it is not shown.
  return fail({ code: "usage", message: `${variable} is not an http or https URL` });
}
