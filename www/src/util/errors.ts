// Error types and helpers that the whole page uses.

/** The user cancelled the operation, or its worker was terminated. This error is never shown. */
export class CancelledError extends Error {}

export function getErrorMessage(error: unknown): string {
  return error instanceof Error ? error.message || error.name : String(error);
}

/** Returns `[callback()]`, or `[]` if `callback` throws, as storage access does in a sandboxed frame. */
export function tryCall<T>(callback: () => T): T[] {
  try {
    return [callback()];
  } catch {
    return [];
  }
}
