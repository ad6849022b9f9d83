import CodeMirror from "codemirror5";
import "codemirror5/lib/codemirror.css";
import "codemirror5/mode/javascript/javascript.js";
import "codemirror5/addon/edit/closebrackets.js";
import { START, expose, host } from "./shared/editor.js";

const editor = CodeMirror(host, {
  value: START,
  mode: "javascript",
  lineNumbers: true,
  autoCloseBrackets: true,
  screenReaderLabel: "Source",
});
expose(
  () => editor.getValue(),
  () => editor.getSelection(),
);
