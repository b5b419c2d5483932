import { type Words, wordsFor } from "../locale/words.ts";

/** An instruction that must not run. It fails its round, and its reason goes to whoever made it: a person or the model. */
export class Refusal extends Error {
  constructor(
    readonly explain: (words: Words) => string,
    /** What only the model needs to be told. */
    private readonly advice = "",
    /** The field at fault, if one is. */
    readonly field?: string,
  ) {
    super("refused");
  }

  get forModel(): string {
    return `${this.explain(wordsFor("en"))} ${this.advice}`.trim();
  }
}

/** A refusal that names the field at fault. */
export function badField(field: string, why: (words: Words) => string): Refusal {
  return new Refusal((words) => words.engine.badField(field, why(words)), "", field);
}
