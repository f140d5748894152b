// Copying versions of array methods. Firefox 114 lacks the built-in ones.

export const copySorted = <T>(items: readonly T[], compare: (a: T, b: T) => number) =>
  [...items].sort(compare);

export const replaceAt = <T>(items: readonly T[], index: number, item: T) =>
  items.map((old, oldIndex) => (oldIndex === index ? item : old));

export const removeAt = <T>(items: readonly T[], index: number) =>
  items.filter((_, oldIndex) => oldIndex !== index);
