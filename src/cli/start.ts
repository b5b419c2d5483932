import { configuredAdapters } from "../app.ts";
import { systemClock } from "../runtime/clock.ts";
import { createLog } from "../runtime/log.ts";
import { loadSettings } from "../runtime/settings.ts";
import { chat } from "./chat.ts";
import { serve } from "./serve.ts";

export async function start(): Promise<void> {
  const settings = loadSettings();
  const log = createLog(settings.LOG_LEVEL ?? "info");
  const adapters = await configuredAdapters(settings, systemClock, log);
  await (adapters.length > 0 ? serve({ settings, adapters, log }) : chat());
}
