import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

/** UTF-8, or whatever a byte-order mark says. */
export function textOf(bytes: Uint8Array): string {
  return legacyHookDecode(bytes);
}

/** False where decoding had to put U+FFFD in place of some bytes. */
export function isWellEncoded(bytes: Uint8Array): boolean {
  try {
    new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal: true }).decode(bytes);
    return true;
  } catch {
    return false;
  }
}

/** The line, counted from 1, that holds a position. */
export function lineAt(text: string, position: number): number {
  let line = 1;
  for (let at = text.indexOf('\n'); at >= 0 && at < position; at = text.indexOf('\n', at + 1)) {
    line++;
  }
  return line;
}

/** A user's value, short enough for a message. */
export function quoted(value: unknown): string {
  if (typeof value === 'object' && value !== null) return 'a list or object';
  const text = String(value);
  return `"${text.length > 70 ? `${text.slice(0, 70)}…` : text}"`;
}
