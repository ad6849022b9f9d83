import { start } from "./shared/monaco.js";

start(false);
