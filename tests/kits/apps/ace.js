import ace from "ace-builds/src-noconflict/ace.js";
import "ace-builds/src-noconflict/mode-javascript.js";
import { START, expose, host } from "./shared/editor.js";

const editor = ace.edit(host, { value: START, useWorker: false, mode: "ace/mode/javascript" });
expose(
  () => editor.getValue(),
  () => editor.getSelectedText(),
);
