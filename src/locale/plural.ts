export const counted =
  (noun: string) =>
  (count: number): string =>
    `${count} ${noun}${count === 1 ? "" : "s"}`;
