// How an action's occurrence ends, and what its owner is told.
import { eq } from "drizzle-orm";
import type { Line } from "../chat/card.ts";
import type { Watch } from "../chat/tables.ts";
import type { Email, Mailing, ScriptEnd } from "../engine/actors.ts";
import type { Reply } from "../engine/feature.ts";
import { post } from "../engine/post.ts";
import { type Words, wordsFor } from "../locale/words.ts";
import { deliveryChat } from "../people/seats.ts";
import type { Db } from "../store/database.ts";
import type { Config } from "./config.ts";
import { timeText } from "./describe.ts";
import { LATE_AFTER_MS, type Owned } from "./pings.ts";
import { headline } from "./receipts.ts";
import { type Errand, type Run, runs } from "./tables.ts";
import { taskSubject } from "./verbs.ts";

/** A held run, locked with its task. */
export interface InHand extends Owned {
  tx: Db;
  run: Run;
  errand: Errand;
  words: Words;
  config: Config;
  now: number;
}

export function inHand(tx: Db, row: Owned & { run: Run }, config: Config, now: number): InHand {
  if (!row.run.errand) throw new Error("a held run has no errand");
  return { ...row, tx, errand: row.run.errand, words: wordsFor(row.person.language), config, now };
}

export async function setRun({ tx, run }: InHand, patch: Partial<Run>): Promise<void> {
  await tx.update(runs).set(patch).where(eq(runs.id, run.id));
}

/** Unlike a ping, it goes out even if the task is cancelled meanwhile. */
export async function tellOwner(held: InHand, reply: Reply, watch?: Watch): Promise<void> {
  const { tx, task, person, words, now } = held;
  const chat = await deliveryChat(tx, person, held.chat);
  const subjects = [taskSubject(task.id)];
  await post(tx, { person, chat, words, now }, { subjects, ...reply }, { priority: task.priority, watch });
}

export function reportLines(held: InHand, label: string, lines: Line[]): Line[] {
  const { task, run, person, words, config, now } = held;
  const due = timeText(run.dueAt, { words, zone: person.zone ?? config.defaultZone, now });
  return [
    headline(label, task),
    ...lines,
    ...(now - run.dueAt >= LATE_AFTER_MS ? [words.actions.wasDue(due)] : []),
    ...(run.missed > 0 ? [words.actions.missed(run.missed)] : []),
  ];
}

export async function conclude(held: InHand, label: string, lines: Line[]): Promise<void> {
  await setRun(held, { status: "done", workAt: null });
  await tellOwner(held, { lines: reportLines(held, label, lines) });
}

export function notDoneLabel({ task, words: { actions } }: InHand): string {
  return task.details.email ? actions.notSent : actions.notRun;
}

export function reportUnknown(held: InHand): Promise<void> {
  const { actions } = held.words;
  return conclude(held, actions.unknown, [held.task.details.email ? actions.emailUnknown : actions.scriptUnknown]);
}

export function reportMailing(held: InHand, { to, cc }: Email, mailing: Mailing): Promise<void> {
  const { actions } = held.words;
  if (mailing.kind === "unknown") return reportUnknown(held);
  if (mailing.kind !== "accepted") return conclude(held, actions.notSent, [actions[mailing.kind](mailing.cause)]);
  const { refused } = mailing;
  const isRefused = (address: string): boolean => refused.some((one) => one.toLowerCase() === address.toLowerCase());
  const taken = actions.acceptedFor([...to, ...cc].filter((address) => !isRefused(address)).join(", "));
  return refused.length > 0
    ? conclude(held, actions.partlySent, [taken, actions.refusedFor(refused.join(", "))])
    : conclude(held, actions.sent, [taken]);
}

export function reportScript(held: InHand, { kind, code, output, isCut }: ScriptEnd): Promise<void> {
  const { actions } = held.words;
  const label =
    kind === "unstarted" ? actions.notRun : kind === "exited" && code === "0" ? actions.ran : actions.ranBadly;
  const printed: Line[] = output ? [...(isCut ? [actions.outputCut] : []), [{ text: output, code: "block" }]] : [];
  return conclude(held, label, [actions.scriptEnds[kind](code), ...printed]);
}
