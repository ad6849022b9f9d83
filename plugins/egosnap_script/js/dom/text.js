// Text as it goes on the wire. The marks are those of egosnap.backend.Captured.
/* eslint-disable no-control-regex */
import TABLES from "../tables.json" with { type: "json" };
import { PATTERNS } from "./tables.js";

export const BREAK = "\n";
export const SEAM = "\x1f";
/** The edge of an inline box, which is drawn apart from the text beside it. */
export const SPACED_SEAM = ` ${SEAM}`;
export const IN_VIEW = "\x1e";
const TAB = "\u2007".repeat(4);

const FIGURE = new RegExp(PATTERNS.figure, "g");
const BESIDE_FIGURE = new RegExp(PATTERNS.besideFigure, "g");
const SPACES = /[\s\x00-\x1f\x7f-\x9f]+/g;
// Soft hyphens, zero-width spaces, and the private characters that icon fonts draw with.
const UNREADABLE = /[\xad\u200b\u2060\ue000-\uf8ff]/g;

/** One space for each run of white space. @param {string} text */
export const squeeze = (text) =>
  /[^ -~]| {2}/.test(text)
    ? text.replace(UNREADABLE, "").replace(SPACES, " ").toWellFormed()
    : text;

/** @param {string} text */
export const collapse = (text) => squeeze(text).trim();

/** Keep the line breaks, empty lines, tabs and runs of spaces of preformatted text.
 * @param {string} text @param {boolean} startsLine */
export function preformatted(text, startsLine) {
  if (!/[^ -~\n]| {2}|\n[ \n]|^[ \n]/.test(text)) return text;
  const kept = (/** @type {string} */ spaces) =>
    spaces.replace(/[ \xa0]/g, "\xa0").replaceAll("\t", TAB);
  return text
    .split("\n")
    .map((line, number, lines) => {
      const whole = number > 0 || startsLine;
      if (whole && !line && number < lines.length - 1) return "\xa0";
      return line
        .split(whole ? /(^[ \t\xa0]+|[ \t]{2,}|\t)/ : /([ \t\xa0]{2,}|\t)/)
        .map((part, index) => (index % 2 ? kept(part) : squeeze(part)))
        .join("");
    })
    .join(BREAK);
}

/** Drop the spaces and seams that joining left twice. @param {string} text */
export function tidy(text) {
  return text.replace(/[ \n\x1f]{2,}/g, (run) => {
    if (run.includes(BREAK)) return BREAK;
    return (run.includes(" ") ? " " : "") + (run.includes(SEAM) ? SEAM : "");
  });
}

/** What a reader sees of marked text, on one line. @param {string} text */
export const unmarked = (text) => collapse(text.replace(/[\x1e\x1f]/g, ""));

/** The lines of marked text, and the parts that its seams divide them into.
 * @param {string} text */
export function piecesOf(text) {
  return [...text.split(BREAK).map(unmarked), ...seamedParts(text)];
}

/** Those parts alone, as `pieces` in the core gives them. @param {string} text */
export const seamedParts = (text) =>
  text
    .split(/[\n\x1e\x1f]/)
    .map(collapse)
    .filter(Boolean);

/** Letters and digits alone, to compare wordings. @param {string} text */
export const essence = (text) => text.toLowerCase().replace(/[^\p{L}\p{M}\p{N}]+/gu, "");

/** The figures of a text, with their signs and points. @param {string} text */
const figuresOf = (text) =>
  text.replace(BESIDE_FIGURE, "").replaceAll("−", "-").match(FIGURE) ?? [];

/** Whether each figure of one text is in another, as exactly. @param {string} outer @param {string} inner */
export function hasFiguresOf(outer, inner) {
  if (outer === inner || !/\d/.test(inner)) return true;
  const given = figuresOf(outer).flatMap((figure) => [figure, figure.replace(/^[-+]/, "")]);
  return figuresOf(inner).every((figure) => given.includes(figure));
}

/** @param {string} text */
export const isBlank = (text) => !/[^\s\x1e\x1f]/.test(text);

/** Cut a text that is too long, and say how much is left out.
 * @param {string} text @param {number} most */
export function clipped(text, most = TABLES.longestField) {
  if (text.length <= most) return text;
  return `${text.slice(0, most).toWellFormed()}… (${text.length - most} more characters left out)`;
}
