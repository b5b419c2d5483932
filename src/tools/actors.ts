import type { Actors } from "../engine/actors.ts";
import type { FeatureParts } from "../engine/feature.ts";
import { createMailer } from "./email.ts";
import { createScripts } from "./scripts.ts";

/** What sends email and runs scripts, as far as they are configured. */
export function createActors({ settings }: FeatureParts): Actors {
  const { SMTP_URL: url, SMTP_FROM: from, SCRIPTS_DIR: folder } = settings;
  return {
    mailer: url && from ? createMailer(url, from, settings.EMAIL_USERS === "everyone") : undefined,
    scripts: folder ? createScripts(folder, settings.SCRIPT_TIMEOUT_MS) : undefined,
  };
}
