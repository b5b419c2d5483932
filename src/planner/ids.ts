// The ids that the model knows events and todos by. What exists only in a draft has a negative id.
type Named = "event" | "todo";

export const idOf = (kind: Named, id: number): string => (id < 0 ? `new_${-id}` : `${kind}_${id}`);

/** Nothing for an id that is not of our making, such as one that the model has coined for a new item. */
export function readId(kind: Named, text: string | undefined): number | undefined {
  const [, prefix, digits] = /^(event|todo|new)_(\d{1,15})$/.exec(text ?? "") ?? [];
  return prefix === "new" ? -Number(digits) : prefix === kind ? Number(digits) : undefined;
}
