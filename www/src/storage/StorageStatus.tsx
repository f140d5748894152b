// The header's storage indicator, and the warning that is shown when storage fails.
import { computed, signal } from "@preact/signals";
import { Check, CircleAlert, RefreshCw, TriangleAlert, X } from "lucide-preact";
import { showErrorUnlessCancelled } from "../notices.ts";
import { isRunning } from "../simulation/playback.ts";
import { hasWorkAtRisk } from "./autosave.ts";
import { downloadBackup } from "./backup.ts";
import { isCheckpointStale } from "./checkpoints.ts";
import { hasQueuedWrites, storageError } from "./database.ts";
import { showMyWorldsDialog } from "./MyWorldsDialog.tsx";
import { isPersistent } from "./persistence.ts";

const STATUS_DISPLAYS = {
  failed: { Icon: TriangleAlert, text: "Not saved", title: "This browser is not storing your work" },
  running: { Icon: RefreshCw, text: "Autosaving", title: "Storing this world in this browser as it runs" },
  saving: { Icon: RefreshCw, text: "Saving…", title: "Storing your latest changes in this browser" },
  temporary: {
    Icon: CircleAlert,
    text: "Saved for now",
    title: "Stored in this browser, which may delete it",
  },
  saved: { Icon: Check, text: "Saved", title: "Stored in this browser" },
};

const storageState = computed((): keyof typeof STATUS_DISPLAYS => {
  if (storageError.value) return "failed";
  if (isRunning.value) return "running";
  if (isCheckpointStale.value || hasQueuedWrites.value) return "saving";
  return isPersistent.value ? "saved" : "temporary";
});

export function StorageStatus() {
  const { Icon, text, title } = STATUS_DISPLAYS[storageState.value];
  return (
    <button
      type="button"
      class={`storage-status ${storageState.value}`}
      title={title}
      onClick={showMyWorldsDialog}
    >
      <Icon />
      <span>{text}</span>
    </button>
  );
}

/** The reason whose warning the user has hidden. */
const hiddenReason = signal<string>();
storageError.subscribe((error) => {
  if (!error) hiddenReason.value = undefined;
});

export function StorageWarning() {
  const error = storageError.value;
  if (!error || !hasWorkAtRisk.value || error.reason === hiddenReason.value) return null;
  return (
    <section class="storage-warning row wrap" aria-label="Storage">
      <p role="alert">
        <b>Your work is not saved:</b> {error.reason}. Download it before you close this tab.
      </p>
      <button type="button" class="small" onClick={() => downloadBackup().catch(showErrorUnlessCancelled)}>
        Download everything
      </button>
      {error.isQuotaExceeded && (
        <button type="button" class="small" onClick={showMyWorldsDialog}>
          Free some space
        </button>
      )}
      <button
        type="button"
        class="icon"
        aria-label="Hide this warning"
        onClick={() => (hiddenReason.value = error.reason)}
      >
        <X />
      </button>
    </section>
  );
}
