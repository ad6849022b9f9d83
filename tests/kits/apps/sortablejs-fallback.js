import { start } from "./shared/sortablejs.js";

start(true);
