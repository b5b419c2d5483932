// The rounds of one turn. Each is prepared outside a transaction, commits whole, and is followed by what it left for later.
import { z } from "zod";
import type { Outcome } from "../chat/adapter.ts";
import type { Db } from "../store/database.ts";
import { spend } from "./buttons.ts";
import type { Commit } from "./commit.ts";
import { type Instruction, instructionSchema, type Origin, type Recipient, type Reply, type Turn } from "./feature.ts";
import { Refusal } from "./refusal.ts";
import { type Call, checkInstruction, type Effects, prepareCalls, runRound } from "./router.ts";
import type { StoredButton } from "./tables.ts";
import { tell } from "./user.ts";

/** Stored with each round that does not end its turn, so that a restart resumes after it. */
const resumeSchema = z.object({
  later: z.array(instructionSchema).default([]),
  unsent: z.array(z.custom<Reply>()).default([]),
  /** The model loop's progress, while that has rounds to go. */
  model: z.unknown().optional(),
});
type Resume = z.infer<typeof resumeSchema>;

interface RoundOptions {
  button?: StoredButton;
  deletedBefore?: number;
  unsent?: Reply[];
  /** Runs in the round's transaction. It gives the model loop's progress if the model is to be asked again. */
  goOn?(effects: Effects): unknown;
}

export interface Rounds {
  /** Throws a `Refusal` only if nothing was committed. */
  play(calls: Call[], origin: Origin, options?: RoundOptions): Promise<Outcome>;
  /** A round made by code: by a rule, unless a button or another origin is given. */
  carryOut(instructions: Instruction[], from?: StoredButton | "rule" | "api"): Promise<Outcome>;
  /** Takes up a turn that was cut short, and returns the model loop's progress if that was under way. */
  resume(stored: unknown): Promise<unknown>;
}

export function roundsOf(db: Db, recipients: Recipient[], turn: Turn, commit: Commit): Rounds {
  const checked = (instructions: Instruction[], origin: Origin): Call[] =>
    instructions.map((instruction) => checkInstruction(recipients, instruction, origin));

  async function play(calls: Call[], origin: Origin, options: RoundOptions = {}): Promise<Outcome> {
    const ready = await prepareCalls(db, turn, calls);
    let left: Resume = { later: [], unsent: [] };
    const outcome = await commit(
      async (tx) => {
        const spent = options.button && (await spend(tx, options.button, turn.now));
        const effects = await runRound(tx, turn, ready, origin, options);
        left = { later: effects.later, unsent: effects.unsent, model: options.goOn?.(effects) };
        return { spent };
      },
      () => (left.later.length > 0 || left.model ? left : undefined),
    );
    await follow(left);
    return outcome;
  }

  async function follow({ later, unsent, model }: Resume): Promise<void> {
    if (later.length === 0) return;
    try {
      await play(checked(later, "rule"), "rule", { unsent, goOn: () => model });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      await play(checked([tell(error.explain(turn.words))], "rule"), "rule", { unsent, goOn: () => model });
    }
  }

  return {
    play,
    carryOut(instructions, from = "rule") {
      const [origin, button] = typeof from === "string" ? [from] : ["button" as const, from];
      return play(checked(instructions, origin), origin, { button });
    },
    async resume(stored) {
      const left = resumeSchema.parse(stored);
      await follow(left);
      return left.model;
    },
  };
}
