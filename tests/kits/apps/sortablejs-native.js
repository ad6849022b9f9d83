import { start } from "./shared/sortablejs.js";

start(false);
