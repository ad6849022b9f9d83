import "monaco-editor/esm/vs/editor/editor.all.js";
import "monaco-editor/esm/vs/basic-languages/javascript/javascript.contribution.js";
import { editor as monaco } from "monaco-editor/esm/vs/editor/editor.api.js";
import { START, expose, host } from "./editor.js";

window.MonacoEnvironment = { getWorker: () => new Worker("monaco-worker.js") };

// A browser without EditContext gets the textarea, whatever is asked for.
export function start(editContext) {
  const editor = monaco.create(host, { value: START, language: "javascript", editContext });
  expose(
    () => editor.getValue(),
    () => editor.getModel().getValueInRange(editor.getSelection()),
  );
}
