import { start } from "./shared/monaco.js";

start(true);
