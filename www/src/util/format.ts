// Formats numbers for display.

/** Formats `value` with thousands separators, as in "12,345". */
export const formatNumber = (value: number) => value.toLocaleString("en-US");

/** Formats `count` followed by `noun`, which gets a plural "s" unless `count` is 1. */
export const formatCount = (count: number, noun: string) =>
  `${formatNumber(count)} ${noun}${count === 1 ? "" : "s"}`;
