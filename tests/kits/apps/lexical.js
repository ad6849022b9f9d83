import { createEmptyHistoryState, registerHistory } from "@lexical/history";
import { HeadingNode, QuoteNode, registerRichText } from "@lexical/rich-text";
import {
  $createParagraphNode,
  $createTextNode,
  $getRoot,
  $getSelection,
  createEditor,
} from "lexical";
import { PARAGRAPHS, expose, host } from "./shared/editor.js";

Object.assign(host, { contentEditable: "true", role: "textbox", ariaLabel: "Message" });
host.style.overflow = "auto";
const editor = createEditor({ namespace: "message", nodes: [HeadingNode, QuoteNode] });
editor.setRootElement(host);
registerRichText(editor);
registerHistory(editor, createEmptyHistoryState(), 300);
editor.update(
  () =>
    $getRoot().append(
      ...PARAGRAPHS.map((text) => $createParagraphNode().append($createTextNode(text))),
    ),
  { discrete: true },
);
const read = (getter) => () => editor.getEditorState().read(getter);
expose(
  read(() =>
    $getRoot()
      .getChildren()
      .map((block) => block.getTextContent())
      .join("\n"),
  ),
  read(() => $getSelection()?.getTextContent() ?? ""),
);
