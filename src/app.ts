// Builds the whole. Only this file knows every feature and every platform; api.ts gathers the HTTP routes.
import { startApi } from "./api.ts";
import type { Adapter } from "./chat/adapter.ts";
import { Floodgate } from "./chat/floodgate.ts";
import { pruneInbox } from "./chat/inbox.ts";
import { pruneOutbox } from "./chat/outbox.ts";
import { runPlatform } from "./chat/platform.ts";
import { pruneRoutine } from "./chat/transcript.ts";
import { pruneButtons } from "./engine/buttons.ts";
import { createEngine } from "./engine/engine.ts";
import type { Feature, FeatureParts, Keeper } from "./engine/feature.ts";
import { createModel, type Model } from "./engine/model.ts";
import { startTimers } from "./engine/timers.ts";
import { memoryFeature } from "./memory/feature.ts";
import { gate, newClaimCodes, seatOwner } from "./people/access.ts";
import { peopleFeature } from "./people/feature.ts";
import type { ZoneFollower } from "./people/zone.ts";
import { connectCalendars } from "./planner/calendars/feature.ts";
import { hearEvent } from "./planner/execution/happenings.ts";
import { plannerFeature } from "./planner/feature.ts";
import { createPainter } from "./planner/picture/painter.ts";
import { plannerProbes } from "./planner/probes.ts";
import { moveCalendar } from "./planner/travel.ts";
import type { Clock } from "./runtime/clock.ts";
import type { Log } from "./runtime/log.ts";
import { Monitor } from "./runtime/monitor.ts";
import type { OperatorError } from "./runtime/operator-error.ts";
import type { Settings } from "./runtime/settings.ts";
import type { Store } from "./store/store.ts";
import { startUpkeep } from "./store/upkeep.ts";
import { tasksFeature } from "./tasks/feature.ts";
import { loadHolidays } from "./tasks/holidays-file.ts";
import { followZone } from "./tasks/travel.ts";
import { createActors } from "./tools/actors.ts";
import { toolsFeature } from "./tools/feature.ts";
import { createLookups } from "./tools/lookups.ts";

export interface AppParts {
  settings: Settings;
  store: Store;
  adapters: Adapter[];
  clock: Clock;
  log: Log;
  /** In place of the configured one. */
  model?: Model;
  /** Called when a platform cannot go on without the operator. The caller then stops the app. */
  fail(error: OperatorError): void;
  /** Called on connecting to a platform that had no owner. Only the code of the process that holds it works. */
  unclaimed?(platform: string, code: string): void;
}

export interface App {
  /** For each platform that has no owner yet, the code that claims it. */
  claimCodes: Map<string, string>;
  /** Resolves when every platform has connected, or is being tried again. */
  started: Promise<unknown>;
  /** Finishes what is in flight. The store stays open. */
  stop(): Promise<void>;
}

/** The platforms that have a token. An SDK is loaded only if it is used. */
export async function configuredAdapters(settings: Settings, clock: Clock, log: Log): Promise<Adapter[]> {
  const { TELEGRAM_BOT_TOKEN: telegram, DISCORD_BOT_TOKEN: discord } = settings;
  return [
    ...(telegram
      ? [(await import("../adapters/telegram/adapter.ts")).telegramAdapter(telegram, settings, clock, log)]
      : []),
    ...(discord ? [(await import("../adapters/discord/adapter.ts")).discordAdapter(discord, settings, log)] : []),
  ];
}

export async function startApp(given: AppParts): Promise<App> {
  const { settings, store, adapters, clock, log, fail, unclaimed } = given;
  const { db } = store;
  const monitor = new Monitor();
  for (const { platform, owner } of adapters)
    if (owner) await seatOwner(db, platform, owner, settings.DEFAULT_LANGUAGE, clock.now());
  const access = {
    isOpen: settings.ACCESS === "open",
    claimCodes: await newClaimCodes(
      db,
      adapters.map(({ platform }) => platform),
      settings.OWNER_CODE,
    ),
  };
  const holidays = loadHolidays(settings.HOLIDAYS_FILE);
  const parts: FeatureParts = { store, settings, holidays, clock, log };
  const tasks = { holidays, maxActive: settings.MAX_ACTIVE_TASKS, defaultZone: settings.DEFAULT_TIMEZONE };
  const calendars = await connectCalendars(parts);
  const planning = {
    holidays,
    maxTodos: settings.MAX_OPEN_TODOS,
    defaultZone: settings.DEFAULT_TIMEZONE,
    painter: createPainter(settings.FONT_FILE, log),
    calendars,
    lookups: createLookups(parts),
  };
  const zoneFollowers: ZoneFollower[] = [
    (round, isCorrection) => followZone(round, tasks, isCorrection),
    (round, isCorrection) => moveCalendar(round, isCorrection, settings.DEFAULT_TIMEZONE),
  ];
  const model = given.model ?? createModel(settings, log, monitor);
  const keepers = (): Keeper[] => features.flatMap((feature) => feature.keeper ?? []);

  // Their rules are tried in this order.
  const features: Feature[] = [
    calendars.feature,
    tasksFeature(parts, tasks, {
      listeners: [(round, event) => hearEvent(round, event, planning)],
      probes: plannerProbes(planning),
      actors: createActors(parts),
    }),
    plannerFeature(planning, model !== undefined, log),
    peopleFeature(access, settings, zoneFollowers, keepers),
    memoryFeature({ store, model, settings, clock, log, keepers }),
    await toolsFeature(parts),
  ];

  const menu = features.flatMap((feature) => feature.commands ?? []);
  const watchers = features.flatMap((feature) => feature.watchers ?? []);
  const recipients = features.flatMap((feature) => feature.recipients ?? []);
  for (const { platform } of adapters) monitor.platformIs(platform, "connecting");
  const stopApi = await startApi(parts, { recipients, calendars, monitor });
  const stopUpkeep = await startUpkeep(
    store,
    [
      pruneInbox,
      (on, now) => pruneOutbox(on, now, watchers),
      pruneRoutine,
      pruneButtons,
      ...features.flatMap((feature) => feature.prune ?? []),
    ],
    clock,
    log,
  );
  const stopJobs = await Promise.all(features.map((feature) => feature.start?.()));
  const stopTimers = await startTimers(
    features.flatMap((feature) => feature.timers ?? []),
    { ...parts, monitor },
  );
  const floodgate = new Floodgate(settings.MAX_MESSAGES_PER_MINUTE);
  const platforms = adapters.map((adapter) => {
    const runner = createEngine({
      db,
      features,
      gate: gate(access),
      model,
      settings,
      clock,
      adapter,
    });
    return runPlatform({ ...parts, adapter, runner, menu, watchers, monitor, floodgate, fail }, () => {
      const code = access.claimCodes.get(adapter.platform);
      if (code) unclaimed?.(adapter.platform, code);
    });
  });

  return {
    claimCodes: access.claimCodes,
    started: Promise.all(platforms.map(({ tried }) => tried)),
    async stop() {
      await stopApi?.();
      await stopTimers();
      await Promise.all(platforms.map((platform) => platform.stop()));
      for (const stop of [...stopJobs, stopUpkeep]) await stop?.();
      await model?.close();
    },
  };
}
