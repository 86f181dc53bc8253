import {
  createStore,
  del,
  delMany,
  get,
  getMany,
  promisifyRequest,
  set,
  setMany,
  update,
} from 'idb-keyval';
import { sum } from '../../engine/arrays';
import { documentFromJson, documentToJson, type StoredDocument } from '../../engine/documents';
import { InputError } from '../../engine/errors';
import { textOf } from '../../engine/files/decode';
import { repeatedKeys } from '../../engine/files/json';
import { refuseOversized } from '../../engine/files/limits';
import type { TableSource } from '../../engine/files/tableReading';
import { type Received, receive } from '../../engine/homework/handIn';
import type { RuleFile } from '../../engine/rules/ruleFile';
import type { Scenario } from '../../engine/scenario/scenario';
import {
  scenarioFromParts,
  summaryFromJson,
  summaryOf,
  summaryToJson,
  type WorkLook,
  type WorkSummary,
} from '../../engine/storage/autosave';
import { type Bulk, bulkToJson } from '../../engine/storage/bulk';
import {
  MARKER_SEARCH_BYTES,
  mayHaveEnvelope,
  readEnvelopedFile,
} from '../../engine/storage/envelope';
import { jsonText } from '../../engine/storage/jsonText';
import { packLink, unpackLink } from '../../engine/storage/link';
import { readRuleFile, refuseLargeRuleFile, ruleFileText } from '../../engine/storage/ruleFile';
import { anyObject, read, within } from '../../engine/storage/schema';
import { scenarioToJson } from '../../engine/storage/toJson';

/** Each piece of work is three records, keyed [part, id] and written in one transaction. */
const works = createStore('anonscope', 'work');
const PARTS = ['summary', 'outline', 'bulk'];
const keysOf = (id: string) => PARTS.map((part) => [part, id]);

/** A fourth record, which the work does not depend on, holds the table that it was read from. */
const sourceKey = (id: string) => ['source', id];
const recordsOf = (part: string) => IDBKeyRange.bound([part], [part, []]);
const SOURCE_VERSION = 1;
const MOST_SOURCE_BYTES = 20e6;

const bytesOf = async (blob: Blob) => new Uint8Array(await blob.arrayBuffer());

export async function readFile(_: null, file: File): Promise<StoredDocument | null> {
  if (!mayHaveEnvelope(await bytesOf(file.slice(0, MARKER_SEARCH_BYTES)))) return null;
  refuseOversized(file.size, file.name);
  const value = readEnvelopedFile({ name: file.name, bytes: await bytesOf(file) });
  return value && within(file.name, () => documentFromJson(value));
}

export async function readHandIns(_: null, file: File): Promise<Received[]> {
  return receive({ name: file.name, bytes: await bytesOf(file) });
}

export function writeFile(_: null, stored: StoredDocument): Blob {
  return new Blob([jsonText(documentToJson(stored)), '\n'], { type: 'application/json' });
}

export async function readRules(_: null, file: File): Promise<RuleFile> {
  refuseLargeRuleFile(file.size, file.name);
  return readRuleFile({ name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) });
}

export async function findRepeatedKeys(_: null, file: File): Promise<string[]> {
  return repeatedKeys(textOf(await bytesOf(file)), file.name);
}

export function writeRules(_: null, file: RuleFile): Blob {
  return new Blob([ruleFileText(file)], { type: 'application/json' });
}

export async function readLink(_: null, link: string): Promise<StoredDocument> {
  const value = await unpackLink(link);
  return within('This link cannot be opened', () => documentFromJson(value));
}

export function writeLink(_: null, stored: StoredDocument): Promise<string | null> {
  return packLink(documentToJson(stored));
}

interface WorkToSave {
  id: string;
  look?: WorkLook;
  outline: Scenario;
  isBulkStored: boolean;
}

export async function saveWork(
  bulk: Bulk,
  { id, look, outline, isBulkStored }: WorkToSave,
): Promise<void> {
  const [summaryKey, outlineKey, bulkKey] = keysOf(id);
  const summary = {
    ...readableSummary(await get(summaryKey, works)),
    ...summaryOf(outline, Date.now()),
    ...look,
    trace: bulk.trace?.name,
  };
  const records: [IDBValidKey, unknown][] = [
    [outlineKey, scenarioToJson(outline)],
    [summaryKey, summaryToJson(summary)],
  ];
  // The browser, or its user, may have cleared the database since the bulk was written.
  const isThere =
    isBulkStored && (await works('readonly', (store) => promisifyRequest(store.count(bulkKey))));
  if (!isThere) records.unshift([bulkKey, bulkToJson(bulk, (column) => column)]);
  await setMany(records, works).catch(async (error) => {
    if (error?.name !== 'QuotaExceededError') throw error;
    // The user has the tables elsewhere, and not the work.
    await works('readwrite', (store) => {
      store.delete(recordsOf('source'));
      return promisifyRequest(store.transaction);
    });
    await setMany(records, works);
  });
}

/** Keeps a copy of the work's table, if it is small enough and there is room. */
export async function keepSource(
  _: null,
  { id, source }: { id: string; source?: TableSource<File> },
): Promise<void> {
  try {
    await del(sourceKey(id), works);
    if (!source || sum(source.files.map(({ size }) => size)) > MOST_SOURCE_BYTES) return;
    // As bytes: a stored file takes up its room for as long as any page holds it.
    const files = await Promise.all(
      source.files.map(async (file) => ({ name: file.name, bytes: await bytesOf(file) })),
    );
    await set(sourceKey(id), { ...source, version: SOURCE_VERSION, files }, works);
  } catch {
    // The work is saved. Only the preview of its table will not outlast a reload.
  }
}

/** Changes how the work is listed, and nothing else. */
export function relabelWork(_: null, { id, ...change }: { id: string } & Partial<WorkSummary>) {
  const relabel = (stored: unknown) => summaryToJson({ ...summaryFromJson(stored), ...change });
  return update(keysOf(id)[0], relabel, works);
}

/** `unsaved` is the JSON text of what a page left behind as it closed, which is the newer. */
export async function loadWork(
  _: null,
  { id, unsaved }: { id: string; unsaved: string | null },
): Promise<{ scenario: Scenario; source?: TableSource<File> }> {
  return {
    scenario: await readWork(id, unsaved),
    source: await readSource(id).catch(() => undefined),
  };
}

async function readSource(id: string): Promise<TableSource<File> | undefined> {
  const kept = await get<TableSource<{ name: string; bytes: BufferSource }> & { version: number }>(
    sourceKey(id),
    works,
  );
  if (kept?.version !== SOURCE_VERSION) return undefined;
  return { ...kept, files: kept.files.map(({ name, bytes }) => new File([bytes], name)) };
}

async function readWork(id: string, unsaved: string | null): Promise<Scenario> {
  const left = unsaved === null ? {} : read(anyObject, JSON.parse(unsaved), 'The unsaved work');
  if (left.bulk) return scenarioFromParts(left.outline, left.bulk);
  const [summary, outline, bulk] = await getMany(keysOf(id), works);
  if (!summary && !outline) throw new InputError('It is no longer in this browser.');
  summaryFromJson(summary);
  return scenarioFromParts(left.outline ?? outline, bulk);
}

export interface ListedWork {
  id: string;
  /** Null when it is damaged or from a newer version. Opening the work says which. */
  summary: WorkSummary | null;
}

/** The latest first. */
export async function listWork(_: null, _nothing: null): Promise<ListedWork[]> {
  const summaries = recordsOf('summary');
  const [keys, values] = await works('readonly', (store) =>
    Promise.all([
      promisifyRequest(store.getAllKeys(summaries)),
      promisifyRequest(store.getAll(summaries)),
    ]),
  );
  return keys
    .map((key, index) => ({ id: (key as string[])[1], summary: readableSummary(values[index]) }))
    .sort((a, b) => (b.summary?.savedAtMs ?? 0) - (a.summary?.savedAtMs ?? 0));
}

function readableSummary(value: unknown): WorkSummary | null {
  try {
    return summaryFromJson(value);
  } catch {
    return null;
  }
}

export function deleteWork(_: null, id: string): Promise<void> {
  return delMany([...keysOf(id), sourceKey(id)], works);
}
