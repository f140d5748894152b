// A lesson's documents: its worksheet, its teacher's page, and its link.
import { findBuiltInLessonName, getLessonJson, type Lesson, readExperiment } from "orgot";
import type { ComponentChildren } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { Dialog, showDialog } from "../controls/Dialog.tsx";
import { fitsInLink, getPageUrl, LinkDetails } from "../files/ShareDialog.tsx";
import { downloadFile } from "../util/download.ts";

type Props = { lesson: Lesson; link: string };

/** While this is mounted, printing the page prints only `children`. */
function PrintableDocument({ children }: { children: ComponentChildren }) {
  useLayoutEffect(() => {
    document.body.classList.add("has-printable");
    return () => document.body.classList.remove("has-printable");
  }, []);
  return <div class="printable">{children}</div>;
}

function Worksheet({ lesson, link }: Props) {
  const { treatments, experiment } = readExperiment(lesson.experiment);
  return (
    <>
      <p class="blanks">
        <span>Name</span>
        <span>Date</span>
      </p>
      <p>
        <b>{lesson.question}</b>
      </p>
      {findBuiltInLessonName(link) && getPageUrl() && <p>Open {getPageUrl() + link}</p>}
      <h3>Predict</h3>
      <p>{lesson.prediction.ask}</p>
      {lesson.prediction.choices.map((choice) => (
        <p key={choice} class="box">
          {choice}
        </p>
      ))}
      <h3>Watch</h3>
      <ol>
        {lesson.steps.map(({ text }) => (
          <li key={text}>{text}</li>
        ))}
      </ol>
      <h3>Measure: {experiment.measures[0]?.name}</h3>
      <table>
        <tr>
          {["Treatment", "My mean", "My 95% interval", "Class mean", "Class 95% interval"].map((heading) => (
            <th key={heading} scope="col">
              {heading}
            </th>
          ))}
        </tr>
        {treatments.map((treatment) => (
          <tr key={treatment}>
            <th scope="row">{treatment}</th>
            {[0, 1, 2, 3].map((cell) => (
              <td key={cell} />
            ))}
          </tr>
        ))}
      </table>
      <h3>Explain</h3>
      <ol class="ruled">
        {lesson.worksheet.map(({ ask }) => (
          <li key={ask}>{ask}</li>
        ))}
      </ol>
    </>
  );
}

function TeachersPage({ lesson: { teacher, question, result, prediction, worksheet } }: Props) {
  const renderListItems = (rows: [string, string][]) =>
    rows.map(([heading, text]) => (
      <li key={heading}>
        <b>{heading}</b> {text}
      </li>
    ));
  return (
    <>
      <p>{question}</p>
      <h3>Expected result</h3>
      <p>
        <b>{result}</b>
      </p>
      <p>{teacher.expected}</p>
      <p>The right prediction: {prediction.choices[prediction.answer - 1]}</p>
      <h3>Timing</h3>
      <ul>{renderListItems(teacher.timing.map(({ minutes, what }) => [`${minutes} min`, what]))}</ul>
      <p>
        Each pupil has different seeds. To pool their CSV files, drop them on the page together, or choose
        Experiment ▸ Pool CSV files.
      </p>
      <h3>Common misconceptions</h3>
      <ul>{renderListItems(teacher.misconceptions.map(({ belief, reply }) => [belief, reply]))}</ul>
      <h3>Worksheet answers</h3>
      <ol>{renderListItems(worksheet.map(({ ask, answer }) => [ask, answer]))}</ol>
    </>
  );
}

function showDocumentDialog(
  title: string,
  body: ComponentChildren,
  action: { label: string; run: () => void },
) {
  showDialog((close) => (
    <Dialog title={title} onClose={close} wide>
      <div class="buttons print-buttons">
        <button type="button" onClick={action.run}>
          {action.label}
        </button>
        <button type="button" class="primary" onClick={close}>
          Close
        </button>
      </div>
      {body}
    </Dialog>
  ));
}

export function LessonButtons({ lesson, link, forTeachers }: Props & { forTeachers?: boolean }) {
  const printAction = { label: "Print", run: () => print() };
  const createDocumentHandler = (title: string, Body: (props: Props) => preact.JSX.Element) => () =>
    showDocumentDialog(
      `${lesson.title}: ${title}`,
      <PrintableDocument>
        <Body lesson={lesson} link={link} />
      </PrintableDocument>,
      printAction,
    );
  const showLinkDialog = () =>
    showDocumentDialog(
      lesson.title,
      fitsInLink(link) ? (
        <LinkDetails fragment={link}>
          This link opens the lesson, with different seeds for each pupil.
        </LinkDetails>
      ) : (
        <p>The lesson does not fit in a link; send its file.</p>
      ),
      {
        label: "Download the lesson's file",
        run: () => downloadFile(`${lesson.title}.json`, getLessonJson(link), "application/json"),
      },
    );
  const buttons = {
    Worksheet: createDocumentHandler("worksheet", Worksheet),
    ...(forTeachers && {
      "Teacher's page": createDocumentHandler("for teachers", TeachersPage),
      Link: showLinkDialog,
    }),
  };
  return Object.entries(buttons).map(([label, onClick]) => (
    <button key={label} type="button" class="small" aria-description={lesson.title} onClick={onClick}>
      {label}
    </button>
  ));
}
