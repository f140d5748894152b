// Deferred focus.

/**
 * Focuses `selector` after the next render, for a target that is not yet mounted or a source that will
 * unmount.
 */
export function focusOnNextFrame(selector: string) {
  requestAnimationFrame(() => document.querySelector<HTMLElement>(selector)?.focus());
}
