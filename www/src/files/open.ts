// Opens the files and links that the user provides, according to their detected type.
import {
  detectFileType,
  isZipFile,
  readBot,
  readDishScenario,
  readGenes,
  readLink,
  readScenario,
  readSpecies,
  type SpeciesDesign,
  saveHolds,
} from "orgot";
import { importGeneFile } from "../dish/actions.ts";
import { openExperiment } from "../experiments/actions.ts";
import { poolResultsFiles } from "../experiments/resultsFiles.ts";
import { importLessonFile } from "../lessons/lessonFiles.ts";
import { startLesson } from "../lessons/navigation.ts";
import { notice, showError } from "../notices.ts";
import { timeUnitLabel } from "../scenes.ts";
import { showScriptImportDialog } from "../scripts/ScriptImportDialog.tsx";
import { inputLimits } from "../simulation/limits.ts";
import { isRunning } from "../simulation/playback.ts";
import { activeStatus } from "../simulation/status.ts";
import { addToCatalogue } from "../species/catalogue.ts";
import { releaseDesign } from "../species/release.ts";
import { importMissingRecords } from "../storage/backup.ts";
import { replaceSimulation, replaceSimulations } from "../storage/replace.ts";
import { readBlobBytes, readBlobText } from "../util/blobs.ts";
import { CancelledError, getErrorMessage } from "../util/errors.ts";
import { formatNumber } from "../util/format.ts";

/** Opens a link to a run or a lesson. Errors are shown, not thrown. */
export async function openLink(link: string, options: { asksToConfirm: boolean }) {
  if (detectFileType(link) === "lesson") return startLesson(link);
  try {
    const { caveat } = readLink(link);
    await replaceSimulation({ link }, options);
    const text =
      caveat ??
      `Paused at ${timeUnitLabel.value.toLowerCase()} ${formatNumber(activeStatus.value.tick)}, where the link ends.`;
    const run = () => ([isRunning.value, notice.value] = [true, undefined]);
    notice.value = { text, action: { label: "Go on", run } };
  } catch (error) {
    if (!(error instanceof CancelledError)) showError(`Could not open the link: ${getErrorMessage(error)}`);
  }
}

/** Pools all the results files in `files` together, and opens each other file separately. */
export async function openFiles(files: File[]) {
  const resultsFiles: File[] = [];
  for (const file of files) await openFile(file, resultsFiles);
  if (resultsFiles.length > 0) await poolResultsFiles(resultsFiles);
}

async function openFile(file: File, resultsFiles: File[]) {
  try {
    const { maxSaveBytes, maxTextBytes } = inputLimits.value;
    if (file.size > maxSaveBytes)
      throw new Error(`it is larger than the limit of ${maxSaveBytes / 2 ** 20} MiB`);
    // The core needs one character past its limit to reject the file, and a UTF-16 character takes two bytes.
    const text = await readBlobText(file.slice(0, 2 * maxTextBytes + 4));
    if (isZipFile(text)) return await importMissingRecords(await readBlobBytes(file));
    const fileType = detectFileType(text);
    if (fileType === "results") return void resultsFiles.push(file);
    if (fileType === "lesson") return await importLessonFile(text);
    if (fileType === "experiment") return await openExperiment(text);
    if (fileType === "species") return importSpecies(readSpecies(text));
    if (fileType === "genes") return importGeneFile(readGenes(text));
    if (fileType === "script") return showScriptImportDialog(readBot(text, file.name), text);
    if (fileType === "link") return await openLink(text, { asksToConfirm: true });
    if (fileType === "dish")
      return await replaceSimulation({ dish: readDishScenario(text) }, { asksToConfirm: true });
    if (fileType === "scenario")
      return await replaceSimulation({ scenario: readScenario(text) }, { asksToConfirm: true });
    // For a file of unknown type, `saveHolds` throws the error that the user sees.
    const save = await readBlobBytes(file);
    await replaceSimulations(
      saveHolds(save).map((kind) => ({ save, kind })),
      { asksToConfirm: true },
    );
  } catch (error) {
    if (!(error instanceof CancelledError))
      showError(`Could not open ${file.name}: ${getErrorMessage(error)}`);
  }
}

function importSpecies(design: SpeciesDesign) {
  addToCatalogue(design);
  notice.value = {
    text: `That is a species file. ${notice.value?.text}`,
    action: { label: "Release it here", run: () => void releaseDesign(design) },
  };
}
