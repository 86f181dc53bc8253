import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import type { Drawing } from '../../engine/graph/topology';
import { generate, type Spec } from '../../engine/networks/generators';
import { drawChannels } from '../../engine/networks/synthetic';

export function generateLarge(_: null, { spec, seed }: { spec: Spec; seed: number }): Drawing {
  return generate(spec, seed);
}

export async function readSynthetic(_: null, bytes: Uint8Array): Promise<Drawing> {
  const packed = new Blob([new Uint8Array(bytes)]).stream();
  return drawChannels(
    await new Response(packed.pipeThrough(new DecompressionStream('gzip'))).json(),
  );
}

/** Not crypto.subtle, which a page served over plain HTTP lacks. */
export function checksum(_: null, bytes: Uint8Array): string {
  return bytesToHex(sha256(bytes));
}
