import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import { Worker, type WorkerOptions } from "node:worker_threads";

/** Runs the module `name`, given without its extension, from the folder of `beside`, which is an `import.meta.url`. */
export function startThread(name: string, beside: string, options: WorkerOptions = {}): Worker {
  if (!beside.endsWith(".ts")) return new Worker(new URL(`./${name}.js`, beside), { ...options, execArgv: [] });
  // Run from source, a thread does not inherit the loader that reads TypeScript.
  const api = pathToFileURL(createRequire(import.meta.url).resolve("tsx/esm/api")).href;
  // `resolve` finds the CommonJS build, whose `register` cannot find its own hooks.
  const loader = JSON.stringify(api.replace(/\.cjs$/, ".mjs"));
  const main = JSON.stringify(new URL(`./${name}.ts`, beside).href);
  const script = `import(${loader}).then(({ register }) => { register(); return import(${main}); })`;
  return new Worker(script, { ...options, eval: true, execArgv: [] });
}
