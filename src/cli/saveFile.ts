import { createHash } from 'node:crypto';
import { access, constants, readFile, stat, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { Option } from 'commander';
import { InputError } from '../engine/errors';

export const FORCE = new Option('--force', 'replace a file that anonscope did not write');

/** Far above any figure, so that a large file is refused without being read. */
const MAX_FIGURE_BYTES = 1 << 26;

/** A figure ends with a checksum of itself, so that an unedited one is known to be ours. */
const STAMP = /<!-- anonscope [0-9a-f]{16} -->(?=<\/svg>\s*$)/;

function stamped(text: string): string {
  const checksum = createHash('sha256').update(text).digest('hex').slice(0, 16);
  return text.replace(/(?=<\/svg>\s*$)/, `<!-- anonscope ${checksum} -->`);
}

/** Every file that a command writes goes through here. */
export async function saveFile(
  path: string,
  text: string,
  flags: { force?: boolean },
): Promise<void> {
  await checkWritable(path, flags, text);
  await writeFile(path, text.startsWith('<svg') ? stamped(text) : text).catch((error) =>
    cannotWrite(path, error),
  );
}

/**
 * Refuses a path where writing `text` would fail or lose something. A long command calls this
 * before it starts, when it has no text yet.
 */
export async function checkWritable(
  path: string,
  { force }: { force?: boolean },
  text = '',
): Promise<void> {
  try {
    const entry = await stat(path).catch((error) =>
      error.code === 'ENOENT' ? null : Promise.reject(error),
    );
    await access(entry ? path : dirname(path), constants.W_OK);
    if (entry?.isDirectory()) throw new InputError(`${path} is a folder. Name a file in it.`);
    // Nothing is lost in an empty file, a pipe or a device.
    if (force || !entry?.isFile() || entry.size === 0) return;
    if (entry.size <= Math.max(MAX_FIGURE_BYTES, Buffer.byteLength(text))) {
      const old = await readFile(path, 'utf8');
      if (old === text || (STAMP.test(old) && stamped(old.replace(STAMP, '')) === old)) return;
    }
  } catch (error) {
    if (error instanceof InputError) throw error;
    cannotWrite(path, error as NodeJS.ErrnoException);
  }
  throw new InputError(
    `${path} already exists. Choose another name, or add --force to replace it.`,
  );
}

function cannotWrite(path: string, { code }: NodeJS.ErrnoException): never {
  throw new InputError(`${path} could not be written (${code}). Check the path.`);
}
