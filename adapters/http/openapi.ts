import { z } from "zod";
import type { Route } from "../../src/runtime/route.ts";

const errorSchema = z.object({ error: z.string(), field: z.string().optional().describe("the field at fault") });

const BODY_FAULTS: Route["answers"] = {
  400: { description: "The body is not valid." },
  413: { description: "Over MAX_HTTP_BODY_BYTES." },
};
const TOKEN_FAULTS: Route["answers"] = {
  401: { description: "The token is missing or wrong." },
  429: { description: "Over MAX_HTTP_REQUESTS_PER_MINUTE. See Retry-After." },
};

function json(schema: z.ZodType): object {
  const { $schema: _, ...shape } = z.toJSONSchema(schema, {
    io: "input",
    unrepresentable: "any",
    // Titles are the model's shorthand for a shape.
    override: ({ jsonSchema }) => void Reflect.deleteProperty(jsonSchema, "title"),
  });
  return { "application/json": { schema: shape } };
}

export const parametersOf = (path: string): string[] => path.match(/(?<=\{)\w+(?=\})/g) ?? [];

function operation({ path, summary, body, headers = {}, answers, isOpen }: Route): object {
  const all: Route["answers"] = { ...(body && BODY_FAULTS), ...(!isOpen && TOKEN_FAULTS), ...answers };
  const text = { type: "string" };
  return {
    summary,
    security: isOpen ? [] : [{ token: [] }],
    parameters: [
      ...parametersOf(path).map((name) => ({ name, in: "path", required: true, schema: text })),
      ...Object.entries(headers).map(([name, description]) => ({ name, in: "header", description, schema: text })),
    ],
    requestBody: body && { required: true, content: json(body) },
    responses: Object.fromEntries(
      Object.entries(all).map(
        ([status, { description, type, schema = Number(status) >= 400 ? errorSchema : undefined }]) => [
          status,
          { description, content: type ? { [type]: { schema: text } } : schema && json(schema) },
        ],
      ),
    ),
  };
}

/** Made from the schemas that check the requests, so the two cannot drift apart. */
export function openApiDocument(routes: Route[], publicUrl: string | undefined): object {
  const paths: Record<string, object> = {};
  for (const route of routes) paths[route.path] = { ...paths[route.path], [route.method]: operation(route) };
  return {
    openapi: "3.1.0",
    info: { title: "Guanjia", version: "1" },
    servers: [{ url: publicUrl ?? "/" }],
    paths,
    components: {
      securitySchemes: { token: { type: "http", scheme: "bearer", description: "From /token in a private chat." } },
    },
  };
}
