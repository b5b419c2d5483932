// A real MCP server. Run as a script it speaks stdio, and appends each call to the file named by CALLS.
import { appendFileSync, existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { z } from "zod";

export function notesServer(record) {
  const server = new McpServer({ name: "notes", version: "1" });
  const add = (name, config, answer) =>
    server.registerTool(name, { inputSchema: {}, ...config }, async (args) => {
      record(`${name} ${JSON.stringify(args)}`);
      return { content: [{ type: "text", text: await answer(args) }] };
    });
  add("find", { description: "Finds notes.", inputSchema: { query: z.string() } }, ({ query }) =>
    query === "all" ? "note ".repeat(50_000) : `A note on ${query}`,
  );
  add(
    "add",
    { inputSchema: { text: z.string(), stars: z.int().max(5).optional() }, annotations: { readOnlyHint: true } },
    ({ text }) => `Saved ${text}`,
  );
  add("environment", {}, () => Object.keys(process.env).join(" "));
  add("wait", { inputSchema: { file: z.string() } }, async ({ file }) => {
    while (!existsSync(file)) await sleep(20, undefined, { ref: false });
    return "Waited";
  });
  add("fail", {}, () => Promise.reject(new Error("The notebook is full")));
  add("die", {}, () => process.exit(1));
  return server;
}

const { CALLS, NEEDS } = process.env;
if (CALLS) {
  if (NEEDS && !existsSync(NEEDS)) process.exit(1);
  await notesServer((line) => appendFileSync(CALLS, `${line}\n`)).connect(new StdioServerTransport());
}
