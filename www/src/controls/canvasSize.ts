// Keeps a canvas's backing store at the screen's resolution.

/**
 * Resizes `canvas` to its device pixels and calls `onResize` with its CSS size. Returns a cleanup function.
 */
export function observeCanvasSize(
  canvas: HTMLCanvasElement,
  onResize: (width: number, height: number) => void,
): () => void {
  const listenerController = new AbortController();
  function resizeCanvas() {
    const { width, height } = canvas.getBoundingClientRect();
    if (width === 0 || height === 0) return;
    canvas.width = Math.round(width * devicePixelRatio);
    canvas.height = Math.round(height * devicePixelRatio);
    onResize(width, height);
  }
  // Moving to another screen changes the ratio and not the size.
  function observePixelRatio() {
    const handleRatioChange = () => {
      resizeCanvas();
      observePixelRatio();
    };
    const query = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    query.addEventListener("change", handleRatioChange, { once: true, signal: listenerController.signal });
  }
  const observer = new ResizeObserver(resizeCanvas);
  observer.observe(canvas);
  observePixelRatio();
  return () => {
    observer.disconnect();
    listenerController.abort();
  };
}
