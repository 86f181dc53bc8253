import { InputError } from '../errors';
import { textOf } from '../files/decode';
import { isObject, type JsonObject, parseRoundedJson } from '../files/json';
import type { InputFile } from '../files/unpack';
import { MIGRATIONS } from './migrations';
import { anyObject, read, refuse } from './schema';
import { envelopeOf } from './toJson';

/** Far enough into a file to find the marker even when an editor has sorted the keys. */
export const MARKER_SEARCH_BYTES = 1 << 20;

type Kind = keyof typeof MIGRATIONS;

/** The document's other parts, as the latest version of its format has them. */
export function openEnvelope(value: unknown, kind: Kind): JsonObject {
  const { anonscope, version, ...body } = read(anyObject, value, `The ${kind}`);
  const latest = envelopeOf(kind).version;
  if (anonscope !== kind) refuse('"anonscope"', `"${kind}"`, anonscope);
  if (typeof version !== 'number' || !Number.isInteger(version) || version < 1) {
    refuse('"version"', `a whole number, such as ${latest}`, version);
  }
  if (version > latest) throw tooNew(`This ${kind}`, version, latest);
  return MIGRATIONS[kind].slice(version - 1).reduce((older, migrate) => migrate(older), body);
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
