import Quill from "quill";
import "quill/dist/quill.snow.css";
import { START, expose, host } from "./shared/editor.js";

const quill = new Quill(host, { theme: "snow" });
quill.setText(START);
expose(
  // A Quill document always ends in a line break.
  () => quill.getText().slice(0, -1),
  () => {
    const range = quill.getSelection();
    return range ? quill.getText(range.index, range.length) : "";
  },
);
