import { javascript } from "@codemirror/lang-javascript";
import { EditorView, basicSetup } from "codemirror";
import { START, expose, host } from "./shared/editor.js";

const view = new EditorView({
  parent: host,
  doc: START,
  extensions: [basicSetup, javascript(), EditorView.theme({ "&": { height: "100%" } })],
});
expose(
  () => view.state.doc.toString(),
  () => view.state.sliceDoc(view.state.selection.main.from, view.state.selection.main.to),
);
