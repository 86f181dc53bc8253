import { InputError, messageOf } from '../errors';
import { lineAt, quoted } from './text';

export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Integers that a double would round become strings, so ids stay exact. Python's NaN is null. */
export function parseJson(text: string, name: string): unknown {
  return parseRoundedJson(rewriteBareValues(text), name);
}

/** Quicker, for formats whose ids are always strings. */
export function parseRoundedJson(text: string, name: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError(describeFault(text, name, messageOf(error)));
  }
}

const MOST_REPEATS = 5;

/** A warning for each key that an object of this valid JSON has twice, since parsing hides them. */
export function repeatedKeys(text: string, name: string): string[] {
  const open: Set<string>[] = [];
  const found: string[] = [];
  for (const { 0: token, 1: key, 2: colon, index } of text.matchAll(
    /[{}]|("(?:[^"\\]|\\.)*")(\s*:)?/g,
  )) {
    if (token === '{') open.push(new Set());
    if (token === '}') open.pop();
    if (!colon || found.length === MOST_REPEATS) continue;
    const [keys, word] = [open[open.length - 1], JSON.parse(key)];
    if (keys.has(word)) {
      found.push(
        `${name}, line ${lineAt(text, index)}: ${quoted(word)} is given twice, and only the last counts.`,
      );
    }
    keys.add(word);
  }
  return found;
}

/** V8 gives a position for some faults and an excerpt for others. Firefox names the line itself. */
function describeFault(text: string, name: string, message: string): string {
  const position = /at position (\d+)/.exec(message)?.[1];
  const excerpt = /^Unexpected token '.*?', (\.\.\.)?"(.*)"(?:\.\.\.)? is not/s.exec(message);
  if (/end of (JSON|data)|EOF/.test(message) || Number(position) >= text.trimEnd().length) {
    return `${name} ends in the middle of its JSON, at line ${lineAt(text, text.length)}. Save or download it again.`;
  }
  const at = excerpt ? text.indexOf(excerpt[2]) + (excerpt[1] ? 10 : 0) : Number(position);
  const place = at >= 0 ? `${name}, line ${lineAt(text, at)}` : name;
  return `${place}: this is not valid JSON (${message.replace(/ in JSON at.*|, (\.\.\.)?".*/s, '')}).`;
}

/** A run of 16 digits must cover one of every 16 places, so the rest need no look. */
function mayHoldLongInteger(text: string): boolean {
  const isDigit = (at: number) => (text.charCodeAt(at) ^ 0x30) < 10;
  for (let at = 15; at < text.length; at += 16) {
    if (!isDigit(at)) continue;
    let start = at;
    while (start > 0 && isDigit(start - 1)) start--;
    while (at + 1 < text.length && isDigit(at + 1)) at++;
    if (at - start >= 15 && /[\s:,[-]/.test(text[start - 1])) return true;
  }
  return false;
}

function rewriteBareValues(text: string): string {
  if (!mayHoldLongInteger(text) && !text.includes('NaN')) return text;
  let inString = false;
  let quote = text.indexOf('"');
  return text.replace(/([:,[]\s*)(-?\d{16,}|NaN)(?=\s*[,\]}])/g, (match, before, value, at) => {
    for (; quote >= 0 && quote < at; quote = text.indexOf('"', quote + 1)) {
      let backslashes = 0;
      while (text[quote - backslashes - 1] === '\\') backslashes++;
      if (backslashes % 2 === 0) inString = !inString;
    }
    if (inString || Number.isSafeInteger(Number(value))) return match;
    return value === 'NaN' ? `${before}null` : `${before}"${value}"`;
  });
}
