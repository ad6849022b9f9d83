// An answer as it is sent. Chromium's BiDi is slow by the kilobyte, so a capture is sent as its
// difference from the one before, and whatever is still long is deflated.

let lastCapture = { serial: "", json: "" };
let captures = 0;

/** JSON spells out a lone surrogate, which Python could read but never print. @param {unknown} value */
export function toJson(value) {
  const json = JSON.stringify(value);
  if (!json.includes("\\ud")) return json;
  return json.replace(/\\\\|\\ud[89a-f]\w\w/g, (found) => (found.length === 2 ? found : "\ufffd"));
}

/** The greatest length up to `most` at which two texts are still alike.
 * @param {number} most @param {(from: number, to: number) => boolean} alike */
function sharedLength(most, alike) {
  let shared = 0;
  for (let step = 1 << 16; step >= 1; step >>= 2) {
    while (shared + step <= most && alike(shared, shared + step)) shared += step;
  }
  return shared;
}

/** Write a capture as "serial head tail middle": the backend keeps `head` UTF-16 units from the start
 * of the capture that it holds, and `tail` from its end.
 * @param {string} json @param {string} identity the document's @param {string} held a serial */
export function asPatch(json, identity, held) {
  const old = lastCapture.serial === held ? lastCapture.json : "";
  lastCapture = { serial: `${identity}/${++captures}`, json };
  const most = Math.min(old.length, json.length);
  const back = (/** @type {string} */ text, from = 0, to = 0) =>
    text.slice(text.length - to, text.length - from);
  let head = sharedLength(most, (from, to) => old.slice(from, to) === json.slice(from, to));
  let tail = sharedLength(most - head, (from, to) => back(old, from, to) === back(json, from, to));
  // Half of a surrogate pair would hang the call.
  if (/[\ud800-\udbff]/.test(json.charAt(head - 1))) head--;
  if (tail && /[\udc00-\udfff]/.test(json.charAt(json.length - tail))) tail--;
  return `${lastCapture.serial} ${head} ${tail} ${json.slice(head, json.length - tail)}`;
}

/** @param {string} text @returns {Promise<string>} a tilde, then base64 */
export async function deflated(text) {
  const { readable, writable } = new CompressionStream("deflate");
  const writer = writable.getWriter();
  writer.write(new TextEncoder().encode(text));
  writer.close();
  const chunks = [];
  for (const reader = readable.getReader(); ;) {
    const { value } = await reader.read();
    if (!value) break;
    chunks.push(/** @type {{toBase64(): string}} */ (/** @type {unknown} */ (value)).toBase64());
  }
  return `~${chunks.join("~")}`;
}
