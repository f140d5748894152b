// Modal dialogs: the stack, the frame, and the choice, confirmation and progress dialogs.
import { type Signal, signal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { ProgressOptions } from "../util/progress.ts";
import { TimeEstimate } from "./TimeEstimate.tsx";
import { useUniqueId } from "./useUniqueId.ts";

const openDialogs = signal<VNode[]>([]);

/** Shows a dialog on top of any others, and returns a function that closes it. */
export function showDialog(renderDialog: (close: () => void) => VNode): () => void {
  const close = () => {
    openDialogs.value = openDialogs.value.filter((other) => other !== dialog);
  };
  const dialog = renderDialog(close);
  dialog.key = Math.random();
  openDialogs.value = [...openDialogs.value, dialog];
  return close;
}

export function DialogStack() {
  return <>{openDialogs.value}</>;
}

/** Blocks a click on the primary button while a field is invalid, since it would submit the old value. */
function blockInvalidSubmit(event: MouseEvent) {
  const invalidField = (event.currentTarget as Element).querySelector<HTMLElement>("[aria-invalid=true]");
  if (!invalidField || !(event.target as Element).closest("button.primary")) return;
  event.stopPropagation();
  event.preventDefault();
  invalidField.focus();
}

export function Dialog(props: {
  title: string;
  onClose: () => void;
  wide?: boolean;
  children: ComponentChildren;
}) {
  const dialogRef = useRef<HTMLDialogElement>(null);
  const id = useUniqueId();
  useLayoutEffect(() => {
    const dialog = dialogRef.current;
    dialog?.showModal();
    // close() restores the previous focus; removing the element does not.
    return () => dialog?.close();
  }, []);
  return (
    <dialog
      ref={dialogRef}
      class={props.wide ? "wide" : ""}
      aria-labelledby={id}
      onCancel={props.onClose}
      onClickCapture={blockInvalidSubmit}
    >
      <h2 id={id}>{props.title}</h2>
      {props.children}
    </dialog>
  );
}

/** Resolves to the selected answer, or to undefined if dismissed. The last answer is the primary button. */
export function showChoiceDialog<Answer extends string>(
  title: string,
  text: string,
  answers: readonly Answer[],
) {
  return new Promise<Answer | undefined>((resolve) => {
    showDialog((close) => {
      const createAnswerHandler = (value?: Answer) => () => {
        close();
        resolve(value);
      };
      return (
        <Dialog title={title} onClose={createAnswerHandler()}>
          <p>{text}</p>
          <div class="buttons">
            {answers.map((label) => (
              <button
                key={label}
                type="button"
                class={label === answers.at(-1) ? "primary" : ""}
                onClick={createAnswerHandler(label)}
              >
                {label}
              </button>
            ))}
          </div>
        </Dialog>
      );
    });
  });
}

/** Resolves to true for `confirmLabel`, false for `cancelLabel`, and undefined if dismissed. */
export async function showConfirmDialog(
  title: string,
  text: string,
  confirmLabel: string,
  cancelLabel: string,
) {
  const answer = await showChoiceDialog(title, text, [cancelLabel, confirmLabel]);
  return answer === undefined ? undefined : answer === confirmLabel;
}

function ProgressBar({ title, fraction }: { title: string; fraction: Signal<number | undefined> }) {
  return fraction.value === undefined ? (
    <progress key="waiting" aria-label={title} />
  ) : (
    <>
      <progress aria-label={title} value={fraction.value} />
      <TimeEstimate fraction={fraction.value} />
    </>
  );
}

/** Shows a dialog with a progress bar and Cancel until `job` settles. */
export async function runWithProgress<T>(title: string, job: (options: ProgressOptions) => Promise<T>) {
  const [controller, fraction] = [new AbortController(), signal<number>()];
  const cancel = () => controller.abort();
  const close = showDialog(() => (
    <Dialog title={title} onClose={cancel}>
      <ProgressBar title={title} fraction={fraction} />
      <div class="buttons">
        <button type="button" onClick={cancel}>
          Cancel
        </button>
      </div>
    </Dialog>
  ));
  try {
    return await job({
      signal: controller.signal,
      onProgress: (completedFraction) => (fraction.value = completedFraction),
    });
  } finally {
    close();
  }
}
