import { freePort } from "./http.ts";

/** The settings that turn the HTTP API on, and a client for it. */
export async function apiClient() {
  const port = await freePort();
  const api = {
    env: { HTTP_PORT: String(port) },
    url: `http://127.0.0.1:${port}`,
    token: undefined,
    async signIn(side, options?) {
      api.token = /gj_\w+/.exec((await side.command("token", "", options)).text)[0];
    },
    async call(method, path, body?, headers = {}) {
      const response = await fetch(api.url + path, {
        method,
        headers: { connection: "close", ...(api.token && { authorization: `Bearer ${api.token}` }), ...headers },
        body: typeof body === "string" || body instanceof ReadableStream ? body : JSON.stringify(body),
        duplex: "half",
      });
      const isJson = response.headers.get("content-type").startsWith("application/json");
      return {
        status: response.status,
        headers: response.headers,
        body: await (isJson ? response.json() : response.text()),
      };
    },
  };
  return api;
}
