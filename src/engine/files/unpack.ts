import { crc32 } from '@exodus/bytes/crc.js';
import { Gunzip, unzipSync } from 'fflate';
import { InputError, messageOf } from '../errors';
import { joinBytes, startsWith, viewOf } from './bytes';
import { refuseOversized } from './limits';

export interface InputFile {
  name: string;
  bytes: Uint8Array;
}

export type OnProgress = (progress: { doing: string; done: number }) => void;

const MAX_NESTING = 4;
const MAX_FILES = 200;
const FEED_BYTES = 1 << 16;
const XZ_CHECK_AT = 7;
const XZ_SHA256 = 10;
const ZIP_FLAGS_AT = 6;
const ZIP_ENCRYPTED = 1;
const ARCHIVE_JUNK = /(^|\/)(__MACOSX\/|\._|\.DS_Store$|Thumbs\.db$|desktop\.ini$)|\/$/;

/** The files inside any gzip, xz and zip wrapping, which is recognised by content. */
export async function unpack(files: InputFile[], onProgress?: OnProgress): Promise<InputFile[]> {
  const unpacked: InputFile[] = [];
  let heldBytes = 0;
  let fileCount = 0;

  const hold = (byteCount: number, name: string) => {
    heldBytes += byteCount;
    refuseOversized(heldBytes, name);
  };
  const countFile = (name: string) => {
    if (++fileCount <= MAX_FILES) return;
    throw new InputError(`${name} takes the input past ${MAX_FILES} files, which is the limit.`);
  };

  async function inflate(file: InputFile, decoder: Decoder): Promise<Uint8Array[]> {
    const chunks: Uint8Array[] = [];
    const reader = (await decoder(feed(file, onProgress))).getReader();
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      try {
        hold(next.value.length, file.name);
      } catch (error) {
        // The xz decoder serves one stream at a time, so an abandoned one would block the next.
        await reader.cancel();
        throw error;
      }
      chunks.push(next.value);
    }
    return chunks;
  }

  async function decompress(
    { name, bytes }: InputFile,
    wrapping: 'gzip' | 'xz',
  ): Promise<InputFile[]> {
    if (wrapping === 'xz' && bytes[XZ_CHECK_AT] === XZ_SHA256) {
      throw new InputError(
        `${name} is an xz file with a SHA-256 check, which cannot be read. Unpack it first, with unxz.`,
      );
    }
    const heldBefore = heldBytes;
    const chunks = await inflate({ name, bytes }, DECODERS[wrapping]).catch(async (error) => {
      if (wrapping !== 'gzip' || error instanceof InputError) throw error;
      // Browsers take only one member, where RFC 1952 allows several.
      const members = gzipMembers({ name, bytes });
      if (members.length === 1) throw error;
      heldBytes = heldBefore;
      const inflated: Uint8Array[][] = [];
      for (const member of members) inflated.push(await inflate(member, DECODERS.gzip));
      return inflated.flat();
    });
    return [{ name, bytes: joinBytes(chunks) }];
  }

  function unzip({ name, bytes }: InputFile): InputFile[] {
    if (bytes[ZIP_FLAGS_AT] & ZIP_ENCRYPTED) {
      throw new InputError(`${name} is protected by a password. Unpack it first.`);
    }
    let listed = 0;
    const entries = unzipSync(bytes, {
      // An entry is inflated into a buffer of its declared size, so it cannot outgrow this check.
      filter: (entry) => {
        listed++;
        if (ARCHIVE_JUNK.test(entry.name)) return false;
        countFile(name);
        hold(Math.max(entry.originalSize, entry.size), name);
        return true;
      },
    });
    const inside = Object.entries(entries);
    if (inside.length === 0) throw new InputError(`${name} is an archive with no files in it.`);
    const checksums = zipChecksums(bytes, listed);
    for (const [entry, content] of inside) {
      if (!checksums.has(crc32(content))) throw new Error(`${entry} does not match its checksum`);
    }
    if ('[Content_Types].xml' in entries || 'META-INF/manifest.xml' in entries) {
      throw new InputError(`${name} is a spreadsheet or office document. Save it as CSV.`);
    }
    return inside.map(([entry, content]) => ({ name: `${name}/${entry}`, bytes: content }));
  }

  async function open(file: InputFile, depth: number): Promise<void> {
    const wrapping = wrappingOf(file.bytes);
    if (!wrapping) {
      unpacked.push(file);
      return;
    }
    if (depth === MAX_NESTING) {
      throw new InputError(
        `${file.name} is packed more than ${MAX_NESTING} times. Unpack it first.`,
      );
    }
    heldBytes -= file.bytes.length;
    let inside: InputFile[];
    try {
      inside = wrapping === 'zip' ? unzip(file) : await decompress(file, wrapping);
    } catch (error) {
      if (error instanceof InputError) throw error;
      throw new InputError(
        `${file.name} is a damaged or cut-off ${wrapping} file (${messageOf(error) || 'bad data'}). Copy or download it again.`,
      );
    }
    for (const entry of inside) await open(entry, depth + 1);
  }

  for (const file of files) {
    countFile(file.name);
    hold(file.bytes.length, file.name);
    await open(file, 0);
  }
  return unpacked;
}

function wrappingOf(bytes: Uint8Array): 'gzip' | 'xz' | 'zip' | null {
  if (startsWith(bytes, '\x1f\x8b')) return 'gzip';
  if (startsWith(bytes, '\xfd7zXZ\0')) return 'xz';
  return startsWith(bytes, 'PK\x03\x04') || startsWith(bytes, 'PK\x05\x06') ? 'zip' : null;
}

/** The unzipper neither checks nor gives these. They are in the directory, at the end of the file. */
function zipChecksums(bytes: Uint8Array, entryCount: number): Set<number> {
  const view = viewOf(bytes);
  const checksums = new Set<number>();
  for (let at = bytes.length - 46, left = entryCount; at >= 0 && left > 0; at--) {
    // Each entry starts with PK 1 2.
    if (view.getUint32(at) !== 0x504b0102) continue;
    checksums.add(view.getUint32(at + 16, true));
    left--;
  }
  return checksums;
}

/** Only unpacking shows where a member ends. This decoder checks nothing, so its output is dropped. */
function gzipMembers({ name, bytes }: InputFile): InputFile[] {
  const starts = [0];
  let byteCount = 0;
  const decoder = new Gunzip((chunk) => {
    byteCount += chunk.length;
    refuseOversized(byteCount, name);
  });
  decoder.onmember = (offset) => starts.push(offset);
  for (let at = 0; at < bytes.length; at += FEED_BYTES) {
    decoder.push(bytes.subarray(at, at + FEED_BYTES), at + FEED_BYTES >= bytes.length);
  }
  return starts.map((start, i) => ({ name, bytes: bytes.subarray(start, starts[i + 1]) }));
}

type Packed = ReadableStream<Uint8Array<ArrayBuffer>>;
type Decoder = (packed: Packed) => Promise<ReadableStream<Uint8Array>>;

const DECODERS: Record<'gzip' | 'xz', Decoder> = {
  gzip: async (packed) => packed.pipeThrough(new DecompressionStream('gzip')),
  xz: async (packed) => {
    // A CommonJS package: Node puts its exports under `default`, and bundlers may not.
    const library = await import('xz-decompress');
    return new (library.default ?? library).XzReadableStream(packed);
  },
};

/** Small pieces, so that a decoder never runs far ahead of the size check. */
function feed({ name, bytes }: InputFile, onProgress?: OnProgress): Packed {
  let offset = 0;
  return new ReadableStream({
    pull(controller) {
      if (offset >= bytes.length) return controller.close();
      if (offset % (8 * FEED_BYTES) === 0) {
        onProgress?.({ doing: `Unpacking ${name}`, done: offset / bytes.length });
      }
      controller.enqueue(new Uint8Array(bytes.subarray(offset, offset + FEED_BYTES)));
      offset += FEED_BYTES;
    },
  });
}
