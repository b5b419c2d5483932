import { clip } from "../chat/card.ts";
import { isRecord, storable, withoutNulls } from "../runtime/json.ts";
import type { Db } from "../store/database.ts";
import type { Instruction, Origin, Recipient, Reply, Round, Turn } from "./feature.ts";
import { AWAITS_CONFIRM, type Call, type Holding, holdBack } from "./holding.ts";
import { checkPayload } from "./payload.ts";
import { messagesOf, post } from "./post.ts";
import { badField } from "./refusal.ts";
import { USER } from "./user.ts";

export type { Call };

/** What a round did. */
export interface Effects {
  /** One for each call, in order. */
  results: unknown[];
  said: boolean;
  deleted: number;
  later: Instruction[];
  /** What it said, if that waits to go out with what the later round says. */
  unsent: Reply[];
}

/** Every instruction, whoever made it, is checked here. Throws a `Refusal`. */
export function checkInstruction(recipients: Recipient[], instruction: Instruction, origin: Origin): Call {
  const recipient = recipients.find(({ id }) => id.toLowerCase() === instruction.recipient_id.toLowerCase());
  const open = recipient?.tools.filter((tool) => tool.origins.includes(origin)) ?? [];
  if (open.length === 0)
    throw badField("recipient_id", (words) => words.engine.notOffered(clip(instruction.recipient_id, 40)));
  const { payload } = instruction;
  const named = isRecord(payload) && typeof payload.tool_name === "string" ? payload : undefined;
  const tool = open.find(({ name }) => name === named?.tool_name);
  if (!tool) throw badField("tool_name", (words) => words.engine.notOffered(clip(String(named?.tool_name ?? ""), 40)));
  const given = named ? (named.arguments ?? {}) : payload;
  // What only code can send is exact. Everything else uses null for absent.
  return {
    instruction,
    tool,
    args: checkPayload(tool.schema, tool.origins.includes("model") ? withoutNulls(given) : given),
  };
}

export const isSpeech = ({ instruction, tool }: Call): boolean => instruction.recipient_id === USER && !tool.name;
export const isRead = ({ tool, args }: Call): boolean => tool.reads ?? tool.readsWith?.(args) ?? false;

/** The same call, with all that it says going through `say`. */
export function withSay(call: Call, say: (reply: Reply, round: Round) => void): Call {
  const wrapped = (round: Round): Round => ({ ...round, say: (reply) => say(reply, round) });
  return { ...call, tool: { ...call.tool, run: (round, args, ready) => call.tool.run(wrapped(round), args, ready) } };
}

export async function prepareCalls(db: Db, turn: Turn, calls: Call[]): Promise<Call[]> {
  const prepared: Call[] = [];
  for (const call of calls) prepared.push({ ...call, ready: await call.tool.prepare?.(turn, call.args, db) });
  return prepared;
}

/** Runs a round's calls in the caller's transaction, and posts what they say. A `Refusal` must roll it back. */
export async function runRound(
  tx: Db,
  turn: Turn,
  calls: Call[],
  origin: Origin,
  { deletedBefore = 0, unsent = [] }: { deletedBefore?: number; unsent?: Reply[] },
): Promise<Effects> {
  const replies = [...unsent];
  const later = new Map<string, Instruction>();
  const proposedAt = origin === "button" ? calls[0]?.instruction.proposedAt : undefined;
  const round: Round = {
    ...turn,
    seen: new Map(turn.seen),
    tx,
    origin,
    // What Confirm releases is read as it was when its card was written.
    ...(proposedAt !== undefined && { origin: "model", sentAt: proposedAt }),
    say: (reply) => void replies.push(reply),
    later: (instruction) => void later.set(JSON.stringify(instruction), instruction),
  };
  const { held, deleted, card }: Holding =
    origin === "button" ? { held: [], deleted: 0 } : await holdBack(round, calls, deletedBefore);
  const results: unknown[] = [];
  for (const call of calls) {
    if (held.includes(call)) {
      results.push(AWAITS_CONFIRM);
    } else {
      results.push((await call.tool.run(round, call.args, call.ready)) ?? "Done.");
    }
  }
  if (card) replies.push(card);
  // The model wrote its words as if the thing had been done.
  const told = replies.some(({ undone }) => undone) ? replies.filter(({ spoken }) => !spoken) : replies;
  if (later.size === 0) for (const reply of messagesOf(told)) await post(tx, round, reply);
  turn.seen = round.seen;
  return {
    results,
    said: replies.length + later.size > 0,
    deleted,
    later: [...later.values()],
    unsent: later.size > 0 ? storable(told) : [],
  };
}
