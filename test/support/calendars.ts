// Calendars to import, and loopback servers that hold them.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import http from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { freePort, until } from "./http.ts";

export const vevent = (uid, ...lines) => ["BEGIN:VEVENT", `UID:${uid}`, ...lines, "END:VEVENT"].join("\r\n");
export const vcalendar = (...parts) =>
  ["BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:test", ...parts, "END:VCALENDAR", ""].join("\r\n");
export const icsFile = (text, name = "work.ics") => ({ name, mime: "text/calendar", data: Buffer.from(text) });

/** On a day of March 2026 in Shanghai, with times as HHmm. */
export const meeting = (title, day, from, to, ...more) =>
  vevent(
    title.replace(/\W/g, "") || "meeting",
    `SUMMARY:${title}`,
    "DTSTAMP:20260301T000000Z",
    `DTSTART;TZID=Asia/Shanghai:202603${day}T${from}00`,
    `DTEND;TZID=Asia/Shanghai:202603${day}T${to}00`,
    ...more,
  );

/** Answers with whatever `body`, `status` and `headers` are set to, or not at all while it `hangs`. */
export async function startSite(body = "", host = "127.0.0.1") {
  const server = http.createServer((req, res) => {
    site.requests.push(req.headers);
    if (!site.hangs) res.writeHead(site.status, site.headers).end(site.body);
  });
  await once(server.listen(0, host), "listening");
  const { port } = server.address();
  const close = () => new Promise((done) => server.close(done).closeAllConnections());
  const site = {
    body,
    status: 200,
    headers: {},
    hangs: false,
    requests: [],
    port,
    close,
    url: `http://${host}:${port}`,
  };
  return site;
}

export const hasRadicale = spawnSync("radicale", ["--version"]).status === 0;

/** Each of `users` has the same password. */
export async function startRadicale(users, password) {
  const folder = mkdtempSync(join(tmpdir(), "radicale-"));
  writeFileSync(join(folder, "users"), users.map((user) => `${user}:${password}\n`).join(""));
  const host = `127.0.0.1:${await freePort()}`;
  const url = `http://${host}`;
  const options = {
    config: "",
    "server-hosts": host,
    "auth-type": "htpasswd",
    "auth-htpasswd-filename": join(folder, "users"),
    "auth-htpasswd-encryption": "plain",
    "auth-delay": "0",
    "storage-filesystem-folder": join(folder, "storage"),
  };
  const flags = Object.entries(options).flatMap(([name, value]) => [`--${name}`, value]);
  const child = spawn("radicale", flags, { stdio: "ignore" });
  const ended = once(child, "exit");
  await until(() => fetch(`${url}/.web/`).catch(() => false));
  return {
    url,
    /** As the user that the path begins with. */
    async send(method, path, body?, headers = {}) {
      const authorization = `Basic ${btoa(`${path.split("/")[1]}:${password}`)}`;
      return (await fetch(url + path, { method, body, headers: { authorization, ...headers } })).text();
    },
    async close() {
      child.kill();
      await ended;
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
