import { baseKeymap } from "prosemirror-commands";
import { history, redo, undo } from "prosemirror-history";
import { keymap } from "prosemirror-keymap";
import { schema } from "prosemirror-schema-basic";
import { EditorState } from "prosemirror-state";
import { EditorView } from "prosemirror-view";
import "prosemirror-view/style/prosemirror.css";
import { PARAGRAPHS, expose, host, style } from "./shared/editor.js";

style(".ProseMirror { height: 100%; overflow: auto }");
const doc = schema.node(
  "doc",
  null,
  PARAGRAPHS.map((text) => schema.node("paragraph", null, schema.text(text))),
);
const plugins = [history(), keymap({ "Mod-z": undo, "Mod-y": redo }), keymap(baseKeymap)];
const view = new EditorView(host, { state: EditorState.create({ doc, plugins }) });
const between = (from, to) => view.state.doc.textBetween(from, to, "\n", "\n");
expose(
  () => between(0, view.state.doc.content.size),
  () => between(view.state.selection.from, view.state.selection.to),
);
