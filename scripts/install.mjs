// Installs the dependencies when they are missing or older than the lock file, so that
// `npm start` and `npm test` work on a fresh clone and after a pull. Plain JavaScript: nothing is installed yet.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

// No dependency needs its install script, and this package's own would compile what is about to run from source.
// The last two flags undo what an outer `npm install --global` or `npm pack --dry-run` hands down.
const INSTALL = "npm ci --include=dev --ignore-scripts --loglevel=error --global=false --dry-run=false";

/** @type {(file: string) => Record<string, { version?: string, optional?: boolean }>} */
const packagesIn = (file) => (existsSync(file) ? JSON.parse(readFileSync(file, "utf8")).packages : {});

const installed = packagesIn("node_modules/.package-lock.json");
const stale = Object.entries(packagesIn("package-lock.json")).some(
  ([path, wanted]) => path !== "" && !wanted.optional && installed[path]?.version !== wanted.version,
);

if (stale) {
  console.error("Installing dependencies…");
  // Standard input and output are left alone: they may be a piped conversation.
  const { status } = spawnSync(INSTALL, { shell: true, stdio: ["ignore", 2, 2] });
  process.exit(status ?? 1);
}
