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
