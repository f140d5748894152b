// The CodeMirror editor for DNA scripts, loaded lazily. The core supplies tokens, warnings and completions.
import { acceptCompletion, autocompletion, type CompletionContext } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { type Diagnostic, linter, lintGutter, lintKeymap } from "@codemirror/lint";
import { Annotation, type Range, StateField, type Text } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { highlightScript, listScriptCompletions } from "orgot";
import { getErrorMessage } from "../util/errors.ts";

function analyseScript(doc: Text) {
  const [decorations, warnings]: [Range<Decoration>[], Diagnostic[]] = [[], []];
  try {
    for (const { from, to, kind, message } of highlightScript(doc.toString())) {
      if (message) warnings.push({ from, to, message, severity: "warning" });
      else decorations.push(Decoration.mark({ class: `dna-${kind}` }).range(from, to));
    }
  } catch (error) {
    warnings.push({ from: 0, to: 0, message: getErrorMessage(error), severity: "error" });
  }
  return { decorations: Decoration.set(decorations), warnings };
}

const analysisField = StateField.define({
  create: (state) => analyseScript(state.doc),
  update: (previous, transaction) => (transaction.docChanged ? analyseScript(transaction.newDoc) : previous),
  provide: (field) => EditorView.decorations.from(field, ({ decorations }) => decorations),
});

function getCompletions(context: CompletionContext) {
  const word = context.matchBefore(/\.\w*|[a-z]\w*/i);
  if (context.matchBefore(/'.*|^\s*\/.*|\bdef\s.*/i) || (!word && !context.explicit)) return null;
  const terms = listScriptCompletions(context.state.doc.toString());
  const options = terms.map(({ name, meaning }) => ({ label: name, detail: meaning }));
  // A complete word shows no list, since the list would consume the next Enter.
  if (options.some(({ label }) => label === word?.text) && !context.explicit) return null;
  return { from: word?.from ?? context.pos, options };
}

const externalChange = Annotation.define<boolean>();

export function createCodeEditor(parent: HTMLElement, doc: string, onChange: (text: string) => void) {
  const view = new EditorView({
    parent,
    doc,
    extensions: [
      analysisField,
      lineNumbers(),
      history(),
      lintGutter(),
      linter((view) => view.state.field(analysisField).warnings, { delay: 400 }),
      autocompletion({ override: [getCompletions], icons: false }),
      keymap.of([{ key: "Tab", run: acceptCompletion }, ...defaultKeymap, ...historyKeymap, ...lintKeymap]),
      placeholder("cond *.nrg 6000 > start 50 .repro store stop"),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "DNA script", tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        if (docChanged && !transactions.some((transaction) => transaction.annotation(externalChange)))
          onChange(state.doc.toString());
      }),
    ],
  });
  return {
    setText(insert: string) {
      const { doc } = view.state;
      if (insert !== doc.toString())
        view.dispatch({ changes: { from: 0, to: doc.length, insert }, annotations: externalChange.of(true) });
    },
    goToLine(line: number) {
      const anchor = view.state.doc.line(Math.min(line, view.state.doc.lines)).from;
      view.dispatch({ selection: { anchor }, scrollIntoView: true });
      view.focus();
    },
    destroy: () => view.destroy(),
  };
}
