// The Lessons scene: the user's lesson files, followed by the built-in lessons.
import { findBuiltInLessonName, lessonLink, lessons, readLesson } from "orgot";
import { useMemo } from "preact/hooks";
import { useAsyncResult } from "../controls/useAsyncResult.ts";
import { OpenFileButton } from "../files/OpenFileButton.tsx";
import { getGalleryImageUrl } from "../gallery/pictures.ts";
import { listLessonFiles, listLessonRecords } from "../storage/lessonRecords.ts";
import { tryCall } from "../util/errors.ts";
import { LessonButtons } from "./LessonDocuments.tsx";
import { lessonFileRevision, removeLessonFile } from "./lessonFiles.ts";
import { startLesson } from "./navigation.ts";

/** Only a built-in lesson has an image. */
function getLessonImageUrl(link: string) {
  const name = findBuiltInLessonName(link);
  return name && getGalleryImageUrl(`lesson-${name}`);
}

export function LessonLibrary() {
  const files = useAsyncResult(listLessonFiles, [lessonFileRevision.value]);
  const attempts = useAsyncResult(listLessonRecords, []);
  const isStarted = (link: string) => attempts?.find((record) => record.link === link)?.choice !== undefined;
  const builtInLinks = useMemo(() => lessons().map(lessonLink), []);
  const entries = useMemo(() => {
    const links = new Set([...(files ?? []).map(({ link }) => link), ...builtInLinks]);
    return [...links].flatMap((link) => tryCall(() => ({ link, lesson: readLesson(link) })));
  }, [files]);
  return (
    <section class="pane library" aria-label="Lessons">
      <div class="row spread">
        <div>
          <h2>Lessons</h2>
          <p class="note">
            Predict, watch, then measure. Each fits one class period. To write your own, start from the file
            under any lesson's Link.
          </p>
        </div>
        <OpenFileButton label="Open a lesson file" />
      </div>
      <ul class="card-grid">
        {entries.map(({ link, lesson }) => (
          <li key={link} class="card" aria-label={lesson.title}>
            <button type="button" class="card-button" onClick={() => startLesson(link)}>
              {getLessonImageUrl(link) ? <img src={getLessonImageUrl(link)} alt="" loading="lazy" /> : <i />}
              <b>{lesson.title}</b>
              <span class="note">{lesson.question}</span>
              <span class="start">{isStarted(link) ? "Continue" : "Start"}</span>
            </button>
            <div class="row wrap">
              <LessonButtons lesson={lesson} link={link} forTeachers />
              {isStarted(link) && (
                <button type="button" class="small" onClick={() => startLesson(link, { isNewAttempt: true })}>
                  New attempt
                </button>
              )}
              {!builtInLinks.includes(link) && (
                <button type="button" class="small" onClick={() => removeLessonFile(link, lesson.title)}>
                  Remove
                </button>
              )}
            </div>
          </li>
        ))}
      </ul>
    </section>
  );
}
