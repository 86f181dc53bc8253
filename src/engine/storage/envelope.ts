import { legacyHookDecode as decodeText } from '@exodus/bytes/encoding-lite.js';
import { InputError, messageOf } from '../errors';
import { expectRecord, isRecord, refuse } from './expect';

/** What every stored document starts with. */
export interface Envelope {
  anonscope: string;
  version: number;
}

/** Far enough into a file to find the marker even when an editor has sorted the keys. */
const MARKER_SEARCH_BYTES = 1 << 20;

/** The document's other parts, once its kind is right and its version is one that we read. */
export function openEnvelope(value: unknown, kind: string, latestVersion: number) {
  const { anonscope, version, ...body } = expectRecord(value, `The ${kind}`);
  if (anonscope !== kind) refuse('"anonscope"', `"${kind}"`, anonscope);
  if (typeof version !== 'number' || !Number.isInteger(version) || version < 1) {
    refuse('"version"', `a whole number, such as ${latestVersion}`, version);
  }
  if (version > latestVersion) throw tooNew(`This ${kind}`, version, latestVersion);
  return body;
}

export function tooNew(what: string, version: number, latestVersion: number): InputError {
  return new InputError(
    `${what} was made by a newer anonscope (format ${version}; this one reads up to ${latestVersion}). Update anonscope to open it.`,
  );
}

/** The parsed JSON of a file that has an envelope. For any other file, null, from its start alone. */
export function readEnvelopedFile({ name, bytes }: { name: string; bytes: Uint8Array }) {
  const start = decodeText(bytes.subarray(0, MARKER_SEARCH_BYTES));
  if (!/^\s*\{/.test(start) || !/"anonscope"\s*:\s*"/.test(start)) return null;
  let value: unknown;
  try {
    value = JSON.parse(decodeText(bytes));
  } catch (error) {
    throw new InputError(`${name} is cut short or is not valid JSON: ${messageOf(error)}.`);
  }
  return isRecord(value) && 'anonscope' in value ? value : null;
}
