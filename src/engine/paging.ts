// The buttons under a numbered list.
import type { Words } from "../locale/words.ts";
import type { Action, Instruction } from "./feature.ts";

/** As many as Discord takes. */
const IN_ROW = 5;

export function inRows(actions: Action[]): Action[][] {
  return Array.from({ length: Math.ceil(actions.length / IN_ROW) }, (_, row) =>
    actions.slice(row * IN_ROW, (row + 1) * IN_ROW),
  );
}

/** Previous and Next, where there is such a page. The first is 0. */
export function pageButtons(
  page: number,
  pages: number,
  show: (page: number) => Instruction,
  { buttons }: Words,
): Action[] {
  return [
    ...(page > 0 ? [{ label: buttons.previous, instructions: [show(page - 1)] }] : []),
    ...(page + 1 < pages ? [{ label: buttons.next, instructions: [show(page + 1)] }] : []),
  ];
}
