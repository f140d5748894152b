// A hook for values that are fetched asynchronously, usually from a worker.
import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { showErrorUnlessCancelled } from "../notices.ts";

/**
 * Returns the latest result of `fetchResult`, which reruns when `dependencies` change, one call at a time.
 */
export function useAsyncResult<T>(fetchResult: () => Promise<T>, dependencies: unknown[]): T | undefined {
  const result = useSignal<T | undefined>(undefined);
  const queue = useRef<{ next?: () => Promise<T>; isBusy?: boolean }>({}).current;
  async function drainQueue() {
    queue.isBusy = true;
    for (let request = queue.next; request; request = queue.next) {
      queue.next = undefined;
      result.value = await request().catch((error) => void showErrorUnlessCancelled(error));
    }
    queue.isBusy = false;
  }
  useLayoutEffect(() => {
    queue.next = fetchResult;
    if (!queue.isBusy) void drainQueue();
  }, dependencies);
  useLayoutEffect(
    () => () => {
      queue.next = undefined;
    },
    [],
  );
  return result.value;
}
