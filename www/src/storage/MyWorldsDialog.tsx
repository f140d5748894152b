// The dialog that lists everything that this browser stores: worlds, lessons in progress and results.
import { useSignal } from "@preact/signals";
import { Dialog, showConfirmDialog, showDialog } from "../controls/Dialog.tsx";
import { useAsyncResult } from "../controls/useAsyncResult.ts";
import { openLink } from "../files/open.ts";
import { inputLimits } from "../simulation/limits.ts";
import { CancelledError, getErrorMessage } from "../util/errors.ts";
import { downloadBackup } from "./backup.ts";
import { storageError } from "./database.ts";
import { queryOpenRecords } from "./locks.ts";
import { writeNamedSave } from "./namedSaves.ts";
import { isPersistent } from "./persistence.ts";
import { listStoredItems, type StoredItem } from "./storedItems.ts";
import { MAX_REDUNDANT_AUTOSAVES } from "./worldRecords.ts";

const dateFormat = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

async function confirmAndDelete(item: StoredItem) {
  const name = item.title === "Autosave" ? "this autosave" : item.title;
  if (!(await showConfirmDialog(`Delete ${name}?`, "This cannot be undone.", "Delete", "Keep it"))) return;
  if ((await queryOpenRecords())?.(item.id))
    throw new Error("It was not deleted, since another tab has opened it.");
  await item.delete();
}

function TextInputForm(props: {
  label: string;
  action: string;
  maxLength?: number;
  onSubmit: (text: string) => void;
}) {
  function handleSubmit(event: SubmitEvent) {
    event.preventDefault();
    const text = (event.currentTarget as HTMLFormElement).querySelector("input")?.value.trim();
    if (text) props.onSubmit(text);
  }
  return (
    <form class="row one-line" onSubmit={handleSubmit}>
      <input
        type="text"
        required
        aria-label={props.label}
        placeholder={props.label}
        maxLength={props.maxLength}
      />
      <button type="submit">{props.action}</button>
    </form>
  );
}

type ListProps = {
  items: StoredItem[];
  hasThumbnails?: boolean;
  runAction: (action: Promise<unknown>, options?: { closesDialog: boolean }) => void;
};

function ItemList({ items, hasThumbnails, runAction }: ListProps) {
  return (
    <ul class="card-grid">
      {items.map((item) => (
        <li key={item.id} aria-label={item.title}>
          {hasThumbnails && (item.thumbnail ? <img src={item.thumbnail} alt="" /> : <i />)}
          <b>{item.title}</b>
          <p class="note">
            {item.description}
            <br />
            {item.openIn ? `Open in ${item.openIn}` : dateFormat.format(item.time)}
          </p>
          <div class="row">
            <button
              type="button"
              class="small primary"
              onClick={() => runAction(item.open(), { closesDialog: true })}
            >
              Open
            </button>
            {item.download && (
              <button type="button" class="small" onClick={() => item.download && runAction(item.download())}>
                Download
              </button>
            )}
            {!item.openIn && (
              <button type="button" class="small" onClick={() => runAction(confirmAndDelete(item))}>
                Delete
              </button>
            )}
          </div>
        </li>
      ))}
    </ul>
  );
}

function describeStorage() {
  if (storageError.value) return `This browser is not storing your work: ${storageError.value.reason}.`;
  return isPersistent.value
    ? "This browser has promised to keep your work, until you clear its data."
    : "This browser has not promised to keep your work. Safari deletes it after seven days without a visit, and others when the disk is nearly full.";
}

function MyWorldsDialog({ close }: { close: () => void }) {
  const [actionCount, errorText] = [useSignal(0), useSignal("")];
  const storedItems = useAsyncResult(listStoredItems, [actionCount.value]);
  async function runAction(action: Promise<unknown>, { closesDialog = false } = {}) {
    errorText.value = "";
    await action.then(
      () => closesDialog && close(),
      (error) => (errorText.value = error instanceof CancelledError ? "" : getErrorMessage(error)),
    );
    actionCount.value += 1;
  }
  const otherLists = {
    "Lessons in progress": storedItems?.lessons ?? [],
    Results: storedItems?.results ?? [],
  };
  return (
    <Dialog title="My worlds" onClose={close} wide>
      <TextInputForm
        label="A name for this world"
        action="Save in this browser"
        maxLength={inputLimits.value.maxNameChars}
        onSubmit={(name) => runAction(writeNamedSave(name))}
      />
      <p class="validation-message" role="alert">
        {errorText.value}
      </p>
      <div
        class={
          isPersistent.value && !storageError.value
            ? "row wrap storage-summary"
            : "row wrap storage-summary unsafe"
        }
      >
        <p>{describeStorage()}</p>
        <button type="button" onClick={() => runAction(downloadBackup())}>
          Download everything
        </button>
      </div>
      <div class="stored-items">
        <div>
          {storedItems?.worlds.length === 0 && (
            <p class="note lead">No other world is stored yet. Name this one to keep it here.</p>
          )}
          <ItemList items={storedItems?.worlds ?? []} hasThumbnails runAction={runAction} />
        </div>
        <div class="other-items">
          {Object.entries(otherLists).map(
            ([heading, items]) =>
              items.length > 0 && (
                <section key={heading} aria-label={`Stored ${heading.toLowerCase()}`}>
                  <h3>{heading}</h3>
                  <ItemList items={items} runAction={runAction} />
                </section>
              ),
          )}
        </div>
      </div>
      <TextInputForm
        label="A link that you were sent"
        action="Open the link"
        onSubmit={(link) => {
          close();
          void openLink(link, { asksToConfirm: true });
        }}
      />
      <div class="buttons">
        <p class="note">
          Each tab saves itself. An autosave with unsaved work stays until you delete it; of the others, the
          last {MAX_REDUNDANT_AUTOSAVES} stay.
        </p>
        <button type="button" onClick={close}>
          Close
        </button>
      </div>
    </Dialog>
  );
}

export const showMyWorldsDialog = () => void showDialog((close) => <MyWorldsDialog close={close} />);
