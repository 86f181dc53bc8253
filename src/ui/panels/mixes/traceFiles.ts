import { create } from 'zustand';
import { messageOf } from '../../../engine/errors';
import { refuseOversized } from '../../../engine/files/limits';
import { counted } from '../../../engine/format';
import { roundCount, type Trace } from '../../../engine/mixes/trace';
import { download, notify } from '../../kit/controls';
import { openStoredFile } from '../../workspace/persistence/openStoredFile';
import { pool } from '../../workspace/pool';
import type { Shown } from './attackStore';
import { changeTrace } from './mixSettings';

type Format = 'json' | 'csv';

/** The name of the file being read. The scenario changes only once it has arrived whole. */
export const useTraceOpening = create<{ name: string | null }>(() => ({ name: null }));

let opening = new AbortController();

export function cancelTraceOpening(): void {
  opening.abort();
  useTraceOpening.setState({ name: null });
}

/** Opens a trace, or anything that anonscope saved. */
export async function openTraceFiles([file, ...others]: File[]): Promise<void> {
  if (others.length > 0) return notify('Open one trace at a time.', { tone: 'error' });
  cancelTraceOpening();
  opening = new AbortController();
  const { signal } = opening;
  useTraceOpening.setState({ name: file.name });
  try {
    refuseOversized(file.size, file.name);
    if (await openStoredFile(file)) return;
    const trace = await pool.run('mixes.openTrace', null, file, { signal, interrupt: true });
    changeTrace({ name: file.name, trace });
    notify(`Opened ${file.name}: ${sizeOf(trace)}.`);
  } catch (error) {
    if (signal.aborted) return;
    const cause = messageOf(error);
    notify(cause.includes(file.name) ? cause : `${file.name}: ${cause}`, { tone: 'error' });
  } finally {
    if (!signal.aborted) useTraceOpening.setState({ name: null });
  }
}

export function sizeOf(trace: Trace): string {
  return `${counted(trace.sender.length, 'message')} in ${counted(roundCount(trace), 'round')}`;
}

export async function exportTrace(trace: Trace, format: Format): Promise<void> {
  download(`trace.${format}`, await pool.run('mixes.traceBlob', trace, format));
}

export async function exportGuesses({ trace, result }: Shown, format: Format): Promise<void> {
  download(`guesses.${format}`, await pool.run('mixes.guessesBlob', trace, { result, format }));
}
