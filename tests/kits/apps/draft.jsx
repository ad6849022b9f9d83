import { ContentState, Editor, EditorState, RichUtils } from "draft-js";
import "draft-js/dist/Draft.css";
import { useState } from "react";
import { createRoot } from "react-dom/client";
import { START, expose, host, style } from "./shared/editor.js";

style(".public-DraftEditor-content { height: 300px; overflow: auto }");

function selected(state) {
  const range = state.getSelection();
  const blocks = state.getCurrentContent().getBlocksAsArray();
  const index = (key) => blocks.findIndex((block) => block.getKey() === key);
  const texts = blocks
    .slice(index(range.getStartKey()), index(range.getEndKey()) + 1)
    .map((block) => block.getText());
  texts.push(texts.pop().slice(0, range.getEndOffset()));
  return texts.join("\n").slice(range.getStartOffset());
}

function App() {
  const [state, setState] = useState(() =>
    EditorState.createWithContent(ContentState.createFromText(START)),
  );
  expose(
    () => state.getCurrentContent().getPlainText(),
    () => selected(state),
  );
  function handleKeyCommand(command, current) {
    const next = RichUtils.handleKeyCommand(current, command);
    if (next) setState(next);
    return next ? "handled" : "not-handled";
  }
  return (
    <Editor
      ariaLabel="Message"
      editorState={state}
      onChange={setState}
      handleKeyCommand={handleKeyCommand}
    />
  );
}

createRoot(host).render(<App />);
