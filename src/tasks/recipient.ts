import type { Recipient } from "../engine/feature.ts";
import { apiTools } from "./api-tools.ts";
import { codeTools } from "./code-tools.ts";
import { type Config, type EventListener, SCHEDULER } from "./config.ts";
import { confirmTool } from "./confirming.ts";
import { eventTool } from "./events.ts";
import { modelTools } from "./model-tools.ts";

export function scheduler(config: Config, listeners: EventListener[], guide: string): Recipient {
  return {
    id: SCHEDULER,
    type: "SystemTool",
    name: "Scheduler",
    description: guide,
    tools: [
      ...modelTools(config),
      eventTool(listeners),
      confirmTool(config),
      ...codeTools(config),
      ...apiTools(config),
    ],
  };
}
