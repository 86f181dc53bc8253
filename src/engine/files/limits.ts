import { InputError } from '../errors';

/** All files together. It keeps each one below the longest string that V8 allows. */
export const MAX_UNPACKED_BYTES = 500_000_000;

export function refuseOversized(byteCount: number, name: string): void {
  if (byteCount <= MAX_UNPACKED_BYTES) return;
  throw new InputError(
    `${name} takes the input past ${MAX_UNPACKED_BYTES / 1e6} MB unpacked, which is the limit.`,
  );
}
