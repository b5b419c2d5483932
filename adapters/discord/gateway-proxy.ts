import http from "node:http";
import https from "node:https";
import { HttpsProxyAgent } from "https-proxy-agent";
import { isRecord } from "../../src/runtime/json.ts";
import { type ProxySettings, proxyFor } from "../../src/runtime/proxy.ts";

/**
 * discord.js has no proxy option for its gateway, and `ws` bypasses Node's global agent. So this wraps the two
 * functions that `ws` connects through, for WebSocket handshakes only. Returns what puts them back.
 */
export function proxyWebSockets(settings: ProxySettings): () => void {
  if (!settings.HTTPS_PROXY) return () => undefined;
  const restores = (
    [
      ["ws", http],
      ["wss", https],
    ] as const
  ).map(([scheme, module]) => {
    const original = module.request;
    function request(...args: unknown[]): unknown {
      const [options] = args;
      if (isRecord(options) && isRecord(options.headers) && options.headers.Upgrade === "websocket") {
        const host = String(options.host);
        const proxy = proxyFor(`${scheme}://${host.includes(":") ? `[${host}]` : host}:${options.port}`, settings);
        if (proxy) args[0] = { ...options, agent: new HttpsProxyAgent(proxy), createConnection: undefined };
      }
      return Reflect.apply(original, module, args);
    }
    Object.assign(module, { request });
    return () => Object.assign(module, { request: original });
  });
  return () => {
    for (const restore of restores) restore();
  };
}
