// The options of a long job.

/** `signal` cancels the job, and `onProgress` receives its completed fraction, from 0 to 1. */
export type ProgressOptions = { signal: AbortSignal; onProgress: (fraction: number) => void };
