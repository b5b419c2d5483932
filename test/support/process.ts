import { spawn } from "node:child_process";
import { once } from "node:events";
import { createRequire } from "node:module";
import { fileURLToPath, pathToFileURL } from "node:url";
import { OFFLINE } from "./http.ts";

const MAIN = fileURLToPath(new URL("../../src/cli/main.ts", import.meta.url));
const BUILT = fileURLToPath(new URL("../../dist/src/cli/main.js", import.meta.url));
const TSX = pathToFileURL(createRequire(import.meta.url).resolve("tsx")).href;

/** The command line as a child process, which sees only the settings given and the `.env` of `cwd`. */
export function runCli(args, env, cwd, { built = false } = {}) {
  const child = spawn(process.execPath, [...(built ? [BUILT] : ["--import", TSX, MAIN]), ...args], {
    cwd,
    env: { PATH: process.env.PATH, ...OFFLINE, ...env },
  });
  const cli = { child, stdout: "", stderr: "", exited: once(child, "close").then(([code]) => code) };
  for (const stream of ["stdout", "stderr"]) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      cli[stream] += text;
    });
  }
  return cli;
}
