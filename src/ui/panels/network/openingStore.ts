import { create } from 'zustand';
import { messageOf } from '../../../engine/errors';
import type { JobControl, JobProgress } from '../../../workers/job';
import { NotDownloaded } from '../../../workers/jobs/loadCatalogue';

interface OpeningState {
  progress: JobProgress | null;
  error: string | null;
  /** Set with `error` when a download from the catalogue failed. */
  failedDownload: NotDownloaded | null;
}

const IDLE: OpeningState = { progress: null, error: null, failedDownload: null };

/** A network on its way in. The scenario changes only once it has arrived whole. */
export const useOpening = create<OpeningState>(() => IDLE);

export type OpeningControl = Required<JobControl>;

let current = new AbortController();

/** Also dismisses the message of the last one. */
export function cancelOpening(): void {
  current.abort();
  useOpening.setState(IDLE);
}

/** Runs `work` in place of any opening under way. True when it succeeds. */
export async function open(work: (control: OpeningControl) => Promise<void>): Promise<boolean> {
  cancelOpening();
  current = new AbortController();
  const { signal } = current;
  const update = (change: Partial<OpeningState>) => {
    if (!signal.aborted) useOpening.setState({ ...IDLE, ...change });
  };
  try {
    await work({ signal, onProgress: (progress) => update({ progress }) });
    update({});
    return true;
  } catch (error) {
    const failedDownload = error instanceof NotDownloaded ? error : null;
    update({ error: messageOf(error), failedDownload });
    return false;
  }
}
