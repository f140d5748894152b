// The side panel of a lesson: one page at a time, with only the controls that it needs.
import { type Control, geneTable, type Lesson, type ParameterSpec, settingTable } from "orgot";
import { useLayoutEffect, useRef } from "preact/hooks";
import { focusOnNextFrame } from "../controls/focus.ts";
import { ParameterControl } from "../controls/ParameterControl.tsx";
import { useAsyncResult } from "../controls/useAsyncResult.ts";
import { runExperiment } from "../experiments/actions.ts";
import { downloadResults } from "../experiments/resultsFiles.ts";
import { resultsSummary, shownJob } from "../experiments/state.ts";
import { planetRoster, speciesByName } from "../planet/state.ts";
import { changeSetting } from "../settings/SettingsPanel.tsx";
import { sendCommand } from "../simulation/commands.ts";
import { isRunning, toggleRunning } from "../simulation/playback.ts";
import { callSimulation } from "../simulation/registry.ts";
import { editRevision } from "../simulation/status.ts";
import { formatCount } from "../util/format.ts";
import { LessonButtons } from "./LessonDocuments.tsx";
import { goToLessonPage, leaveLesson } from "./navigation.ts";
import { activeLesson, lessonStep, listLessonPageNames, updateLessonProgress } from "./state.ts";

function GeneControl({ species, spec }: { species: string; spec: ParameterSpec }) {
  const value = useAsyncResult(
    () => callSimulation("planet", (api) => api.getDesign({ species })),
    [editRevision.value],
  )?.genome?.[spec.name];
  const setGene = (value: unknown) =>
    sendCommand("planet", {
      edit_genome: { target: { species }, changes: { [spec.name]: value as number } },
    });
  return value === undefined ? null : (
    <ParameterControl
      spec={{ ...spec, label: `${species}: ${spec.label.toLowerCase()}` }}
      value={value}
      onChange={setGene}
    />
  );
}

function StepControl({ control }: { control: Control }) {
  if ("setting" in control) {
    const spec = settingTable().find(({ name }) => name === control.setting) as ParameterSpec;
    return (
      <ParameterControl
        spec={spec}
        value={planetRoster.value.settings[spec.name] ?? 0}
        onChange={(value) => changeSetting("planet", spec.name, value as number)}
      />
    );
  }
  const species = speciesByName.value.get(control.species);
  const spec = species && geneTable(species.level).find(({ name }) => name === control.gene);
  return spec ? <GeneControl species={species.name} spec={spec} /> : null;
}

function PredictionPage({ lesson: { prediction }, choice }: { lesson: Lesson; choice?: number }) {
  return (
    <fieldset class="predictions">
      <legend>{prediction.ask}</legend>
      {prediction.choices.map((text, index) => (
        <label key={text} class={choice === index ? "chosen" : undefined}>
          <input
            type="radio"
            name="prediction"
            checked={choice === index}
            onChange={() => updateLessonProgress({ choice: index })}
          />
          {text}
        </label>
      ))}
    </fieldset>
  );
}

function StepPage({ page }: { page: number }) {
  return (
    <>
      <p class="lesson-text">{lessonStep.value?.text}</p>
      {lessonStep.value?.controls?.map((control) => (
        <StepControl key={JSON.stringify(control)} control={control} />
      ))}
      <div class="row wrap">
        <button type="button" class="primary" data-repeatable onClick={toggleRunning}>
          {isRunning.value ? "Pause the world" : "Run the world"}
        </button>
        <button type="button" onClick={() => goToLessonPage(page, { restartsWorld: true })}>
          Start it again
        </button>
      </div>
    </>
  );
}

function ReplicationPage({ lesson: { experiment }, seed }: { lesson: Lesson; seed: number }) {
  return (
    <>
      <p class="lesson-text">
        One world could be luck. Run every treatment in {formatCount(experiment.seeds ?? 10, "world")} of your
        own, each with different luck (replicates), and compare the means. Then download the CSV, so that your
        class can pool its results.
      </p>
      <div class="row wrap">
        <button
          type="button"
          class="primary"
          aria-disabled={shownJob.value !== undefined}
          onClick={() => runExperiment({ ...experiment, first_seed: seed })}
        >
          Run the replicates
        </button>
        {resultsSummary.value && !shownJob.value && (
          <button type="button" onClick={downloadResults}>
            Download my results
          </button>
        )}
      </div>
    </>
  );
}

function ConclusionPage({ lesson: { prediction, result }, choice }: { lesson: Lesson; choice?: number }) {
  return (
    <>
      <p class="lesson-text answer">{result}</p>
      <p class="lesson-text">
        {choice === prediction.answer - 1 ? "You predicted it: " : "The prediction that holds: "}
        <b>{prediction.choices[prediction.answer - 1]}</b>
      </p>
      {choice !== undefined && choice !== prediction.answer - 1 && (
        <p class="lesson-text">You chose: {prediction.choices[choice]}</p>
      )}
      <p class="note lead">Do your own results agree? The worksheet takes it further.</p>
    </>
  );
}

/** The page whose heading was last focused, so that returning from another tab does not refocus it. */
let lastFocusedPage: number | undefined;

async function handleLeave() {
  lastFocusedPage = undefined;
  await leaveLesson();
  focusOnNextFrame("header nav [aria-pressed=true]");
}

export function LessonGuide() {
  const heading = useRef<HTMLHeadingElement>(null);
  const currentPage = activeLesson.value?.page;
  useLayoutEffect(() => {
    // Deferred, so that a closing dialog restores its focus first.
    if (currentPage !== lastFocusedPage) setTimeout(() => heading.current?.focus({ preventScroll: true }));
    lastFocusedPage = currentPage;
  }, [currentPage]);
  if (!activeLesson.value) return null;
  const { lesson, page, choice, seed, link } = activeLesson.value;
  const pageNames = listLessonPageNames(lesson);
  const lastPage = pageNames.length - 1;
  return (
    <div class="guide">
      <h2>{lesson.title}</h2>
      <p class="note">{lesson.question}</p>
      <progress aria-label="Progress through the lesson" value={page} max={lastPage} />
      <h3 ref={heading} tabIndex={-1}>
        {pageNames[page]}
      </h3>
      {page === 1 && <p class="note">Time here passes in ticks: in each, every animal does one thing.</p>}
      {page === 0 && <PredictionPage lesson={lesson} choice={choice} />}
      {lessonStep.value && <StepPage page={page} />}
      {page === lastPage - 1 && <ReplicationPage lesson={lesson} seed={seed} />}
      {page === lastPage && <ConclusionPage lesson={lesson} choice={choice} />}
      <div class="row spread page-navigation">
        <button type="button" disabled={page === 0} onClick={() => goToLessonPage(page - 1)}>
          Back
        </button>
        {page < lastPage && (
          <button
            type="button"
            class="accent"
            disabled={choice === undefined}
            onClick={() => goToLessonPage(page + 1)}
          >
            Next
          </button>
        )}
      </div>
      <div class="row wrap">
        <LessonButtons lesson={lesson} link={link} />
        <button type="button" class="small" onClick={handleLeave}>
          Leave the lesson
        </button>
      </div>
    </div>
  );
}
