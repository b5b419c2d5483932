import { z } from "zod";
import { markdownSpans } from "../chat/markdown.ts";
import { inbox } from "../chat/tables.ts";
import { randomId } from "../runtime/ids.ts";
import { type Action, ANY_ORIGIN, CODE_ONLY, call, defineTool, type Instruction, type Recipient } from "./feature.ts";

export const USER = "USER";

/** Says something as it is written, with no markup. */
export function tell(text: string): Instruction {
  return call(USER, "tell", { text });
}

const question = z.object({
  question: z.string().min(1),
  options: z.array(z.string().trim().min(1)).max(5).default([]),
});

function optionButtons({ question: asked, options }: z.infer<typeof question>, index: number): Action[] {
  return options.map((option) => ({
    label: option,
    group: `question-${index}`,
    instructions: [call(USER, "answer", { text: `${asked} → ${option}` })],
  }));
}

export const userRecipient: Recipient = {
  id: USER,
  type: "Human",
  name: "The person speaking",
  tools: [
    defineTool({
      description:
        "Say something (light Markdown, no tables). questions: at most 3; their options (at most 5) become buttons.",
      schema: z
        .object({ message: z.string().trim().max(20_000).default(""), questions: z.array(question).max(3).default([]) })
        .refine(({ message, questions }) => message !== "" || questions.length > 0, { path: ["message"] }),
      origins: ANY_ORIGIN,
      async run(round, { message, questions }) {
        const asked = questions.map((item) => item.question).filter((text) => !message.includes(text));
        round.say({
          lines: [...(message ? [markdownSpans(message)] : []), ...asked],
          actions: questions.map(optionButtons),
        });
      },
    }),
    defineTool({
      name: "tell",
      schema: z.object({ text: z.string() }),
      origins: CODE_ONLY,
      run: async (round, { text }) => round.say({ lines: [text] }),
    }),
    defineTool({
      name: "answer",
      schema: z.object({ text: z.string() }),
      origins: ["button"],
      /** A chosen option joins the chat's queue as if typed: its turn needs the model, which no button may wait for. */
      async run({ tx, chat, account, sentAt, isAdmin }, { text }) {
        const key = `option-${randomId(16)}`;
        const content = { kind: "text", messageId: key, text, byAdmin: isAdmin } as const;
        await tx
          .insert(inbox)
          .values({ platform: chat.platform, key, chatId: chat.id, accountId: account.id, sentAt, content });
      },
    }),
  ],
};
