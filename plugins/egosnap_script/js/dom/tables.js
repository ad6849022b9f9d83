// The rules of tables.json, ready for use. The static backend reads the same file, so a word list,
// limit, pattern or selector that needs no layout belongs there, and is then changed only once.
import TABLES from "../tables.json" with { type: "json" };

/** @template {object} T @template V
 * @param {T} table @param {(value: any) => V} convert @returns {Record<keyof T, V>} */
const converted = (table, convert) =>
  /** @type {any} */ (Object.fromEntries(Object.entries(table).map(([k, v]) => [k, convert(v)])));

export const { gaps: GAPS, limits: LIMITS, selectors: SELECTORS } = TABLES;
/** @type {Record<keyof typeof TABLES, Set<string>>} each top-level list, as a set */
export const SETS = converted(TABLES, (list) => new Set(Array.isArray(list) ? list : []));
/** Python compiles these too, so they use no flags and only the syntax that both languages have. */
export const PATTERNS = converted(TABLES.patterns, (source) => new RegExp(source));
