import { fromBase64url, toBase64url } from '@exodus/bytes/base64.js';
import { InputError } from '../errors';
import { tooNew } from './envelope';

const VERSION = 1;
/** Browsers take far more, but mail and chat programs cut long links short. */
const MAX_LINK_CHARACTERS = 16_000;
const MAX_UNPACKED_BYTES = 4 << 20;
/** Deflate expands about a thousandfold at most, so a slice unpacks to a megabyte at most. */
const SLICE_BYTES = 1024;

/** A document's JSON as text for an address, or null when it is too large for one. */
export async function packLink(json: object): Promise<string | null> {
  const text = new Blob([JSON.stringify(json)]);
  if (text.size > MAX_UNPACKED_BYTES) return null;
  // This is zlib's format, whose checksum tells a damaged link from a different document.
  const packed = new Response(text.stream().pipeThrough(new CompressionStream('deflate')));
  const link = `${VERSION}.${toBase64url(new Uint8Array(await packed.arrayBuffer()))}`;
  return link.length > MAX_LINK_CHARACTERS ? null : link;
}

/** Where mail breaks a line: perhaps after the `=` of quoted-printable, and before the `>` of a reply. */
const LINE_BREAK = /(?:(?<![?&]s)=)?[ \t]{0,8}\r?\n[> \t]{0,40}/g;
const LINK = /[?&]\n?s\n?=\n?(?:=?\n?3\n?D\n?)?(\d+\n?\.[\w\n-]*)/g;
/** Mail wraps at more than this, so a shorter line is a link's last, or no part of it. */
const SHORTEST_FULL_LINE = 30;

/** The data of each different link in a text, such as a message. A space stands for each line break in it. */
export function linksIn(text: string): string[] {
  const found = text.replace(LINE_BREAK, '\n').matchAll(LINK);
  return [
    ...new Set(Array.from(found, ([, data]) => data.split('\n\n')[0].trim().replaceAll('\n', ' '))),
  ];
}

/** A wrapped link may run on into the words below it. Its checksum tells where it ends. */
export async function unpackLink(link: string): Promise<unknown> {
  const [, version, rest = ''] = /^([1-9]\d*) ?\.([\w\s-]*)/.exec(link) ?? [];
  if (Number(version) > VERSION) throw tooNew('This link', Number(version), VERSION);
  const lines = rest.split(/\s+/);
  const short = lines.findIndex((line, at) => at > 0 && line.length < SHORTEST_FULL_LINE);
  const most = short < 0 ? lines.length : short + 1;
  for (const count of new Set([most, Math.max(1, most - 1), Math.max(1, most - 2)])) {
    try {
      return JSON.parse(await inflate(fromBase64url(lines.slice(0, count).join(''))));
    } catch (error) {
      if (error instanceof InputError) throw error;
    }
  }
  throw new InputError('This link is damaged or was cut short. Ask for it again, or for the file.');
}

async function inflate(packed: Uint8Array): Promise<string> {
  let read = 0;
  const slices = new ReadableStream<BufferSource>({
    pull(controller) {
      if (read >= packed.length) return controller.close();
      controller.enqueue(packed.slice(read, read + SLICE_BYTES));
      read += SLICE_BYTES;
    },
  });
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let unpackedBytes = 0;
  const gather = new WritableStream<Uint8Array<ArrayBuffer>>({
    write(chunk) {
      chunks.push(chunk);
      unpackedBytes += chunk.length;
      if (unpackedBytes <= MAX_UNPACKED_BYTES) return;
      throw new InputError('This link unpacks to over 4 MB. Ask for the scenario file instead.');
    },
  });
  await slices.pipeThrough(new DecompressionStream('deflate')).pipeTo(gather);
  return new Blob(chunks).text();
}
