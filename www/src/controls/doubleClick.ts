// Makes a double click, a double tap or a held Enter key activate a button once.

/** Toggles, and buttons that opt in because each press is a further step, such as Step and Zoom in. */
const REPEATABLE_SELECTOR = "[data-repeatable], [aria-pressed], [aria-expanded]";
const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PIXELS = 16;

export function suppressRepeatedActivation(signal: AbortSignal) {
  /** The previous click, if it activated a button that is not repeatable. */
  let activation: MouseEvent | undefined;
  let isSecondTap = false;

  function cancelEvent(event: Event) {
    event.preventDefault();
    event.stopPropagation();
  }

  function onPointerDown(event: PointerEvent) {
    const isRepeat =
      activation !== undefined &&
      event.timeStamp - activation.timeStamp < DOUBLE_TAP_MS &&
      Math.hypot(event.clientX - activation.clientX, event.clientY - activation.clientY) < DOUBLE_TAP_PIXELS;
    // iOS gives every tap a `detail` of 1.
    isSecondTap = isRepeat && event.pointerType === "touch" && event.target === activation?.target;
    // The button has closed its dialog or notice and uncovered the map, whose tools act on `pointerdown`.
    if (isRepeat && event.target instanceof HTMLCanvasElement) event.stopPropagation();
  }

  function onClick(event: MouseEvent) {
    // Keyboard and scripted clicks have a `detail` of 0.
    if (event.detail === 0) return;
    if (activation && (event.detail > 1 || isSecondTap)) return cancelEvent(event);
    const button = (event.target as Element).closest("button");
    activation = button && !button.matches(REPEATABLE_SELECTOR) ? event : undefined;
  }

  function onKeyDown(event: KeyboardEvent) {
    const control = (event.target as Element).closest("button, input, #map");
    if (event.repeat && event.key === "Enter" && control && !control.matches(REPEATABLE_SELECTOR))
      cancelEvent(event);
  }

  const options = { capture: true, signal };
  addEventListener("pointerdown", onPointerDown, options);
  addEventListener("click", onClick, options);
  addEventListener("keydown", onKeyDown, options);
}
