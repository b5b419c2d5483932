import { Agent, type Dispatcher, ProxyAgent } from "undici";
import type { Settings } from "./settings.ts";

export type ProxySettings = Pick<Settings, "HTTPS_PROXY" | "NO_PROXY">;

/** The proxy to reach `url` through, if any. A server on this machine, such as Ollama, is proxied only over TLS. */
export function proxyFor(url: string, { HTTPS_PROXY, NO_PROXY }: ProxySettings): string | undefined {
  const { hostname, protocol, port } = new URL(url);
  const secure = protocol === "https:" || protocol === "wss:";
  if (!secure && /^(localhost|127\.[\d.]+|\[::1\])$/.test(hostname)) return undefined;
  const names = [hostname, `${hostname}:${port || (secure ? 443 : 80)}`];
  const exempt = NO_PROXY.toLowerCase()
    .split(/[\s,]+/)
    .filter(Boolean)
    .some((entry) => {
      const domain = entry.replace(/^\*?\./, "");
      return entry === "*" || names.some((name) => name === domain || name.endsWith(`.${domain}`));
    });
  return exempt ? undefined : HTTPS_PROXY;
}

/** For clients built on undici. The caller closes it. */
export function dispatcherFor(url: string, settings: ProxySettings): Dispatcher {
  const proxy = proxyFor(url, settings);
  // Each client has a deadline of its own, which for a local model may be longer than undici's five minutes.
  const timeouts = { headersTimeout: 0, bodyTimeout: 0 };
  return proxy ? new ProxyAgent({ uri: proxy, ...timeouts }) : new Agent(timeouts);
}
