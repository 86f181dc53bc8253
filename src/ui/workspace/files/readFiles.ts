import { createStore } from 'zustand';
import { InputError } from '../../../engine/errors';
import type { Imported } from '../../../engine/files/collector';
import { MismatchError } from '../../../engine/files/mismatch';
import {
  TableError,
  type TableReading,
  type TableRequest,
} from '../../../engine/files/tableReading';
import { nodeNames } from '../../../engine/graph/nodeNames';
import { describeSize } from '../../../engine/networks/networkSize';
import type { JobControl } from '../../../workers/job';
import { nextTask } from '../../../workers/pool/nextTask';
import { hostForPage } from '../host';

/** Files, and what the user has said about how to read them. */
export interface FilesToRead {
  files: File[];
  request: TableRequest;
}

export type FilesRead = FilesToRead & Imported;

export interface TableQuestion extends FilesToRead {
  /** Tells one question from the next about the same files. */
  askedAtMs: number;
  table: TableReading;
  /** Null when the user gives up. */
  answer(request: TableRequest | null): void;
}

/** The table that the door's preview shows. */
export const tableQuestion = createStore<TableQuestion | null>(() => null);

export function askAboutTable(given: FilesToRead, table: TableReading, signal?: AbortSignal) {
  return new Promise<TableRequest | null>((resolve) => {
    const question: TableQuestion = {
      files: given.files,
      request: given.request,
      askedAtMs: performance.now(),
      table,
      answer(request) {
        if (tableQuestion.getState() === question) tableQuestion.setState(null, true);
        resolve(request);
      },
    };
    tableQuestion.getState()?.answer(null);
    tableQuestion.setState(question, true);
    signal?.addEventListener('abort', () => question.answer(null));
  });
}

/** Reads the files as one network, and shows a table that is ambiguous or fails as it was read. */
export async function readAsking(given: FilesToRead, control: JobControl): Promise<FilesRead> {
  try {
    return await readFiles(given, control);
  } catch (error) {
    if (!(error instanceof TableError)) throw error;
    const request = await askAboutTable(given, error.table, control.signal);
    if (request) return readFiles({ ...given, request }, control);
    // The error's own message would name the command line's flags.
    const [doubt] = error.table.doubts;
    throw doubt
      ? new InputError(`${given.files[0].name} was not opened. ${doubt.question}`)
      : error;
  }
}

export async function readFiles(
  given: FilesToRead,
  { signal, onProgress }: JobControl,
): Promise<FilesRead> {
  const control = { signal, onProgress, interrupt: true };
  const read = await hostForPage.readers.run(
    'files.readOrRefuse',
    null,
    await inputOf(given),
    control,
  );
  if ('message' in read) {
    throw read.table
      ? new TableError(read.table, read.message)
      : new MismatchError(read.mismatch, read.message);
  }
  // Receiving a large network, naming its nodes and showing it are each long enough for one task.
  await nextTask();
  nodeNames(read.topology);
  describeSize(read.topology);
  await nextTask();
  signal?.throwIfAborted();
  return { files: given.files, request: given.request, ...read };
}

export async function inputOf({ files, request }: FilesToRead) {
  return { ...request, files: await Promise.all(files.map(contentOf)) };
}

async function contentOf(file: File) {
  const buffer = await file.arrayBuffer().catch(() => {
    throw new InputError(
      `${file.name} could not be read. It may be a folder, or have changed since it was chosen.`,
    );
  });
  return { name: file.name, bytes: new Uint8Array(buffer) };
}
