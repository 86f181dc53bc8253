import { InputError } from '../errors';
import { isObject, parseRoundedJson } from '../files/json';
import { textOf } from '../files/text';
import type { InputFile } from '../files/unpack';
import { expectRecord, refuse } from './expect';

/** Far enough into a file to find the marker even when an editor has sorted the keys. */
export const MARKER_SEARCH_BYTES = 1 << 20;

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

/** Judged from the start alone, so that a large snapshot is not parsed in vain. */
export function mayHaveEnvelope(bytes: Uint8Array): boolean {
  const start = textOf(bytes.subarray(0, MARKER_SEARCH_BYTES));
  return /^\s*\{/.test(start) && /"anonscope"\s*:\s*"/.test(start);
}

/** The parsed JSON of a file that has an envelope, or null for any other file. */
export function readEnvelopedFile({ name, bytes }: InputFile) {
  if (!mayHaveEnvelope(bytes)) return null;
  const value = parseRoundedJson(textOf(bytes), name);
  return isObject(value) && 'anonscope' in value ? value : null;
}
