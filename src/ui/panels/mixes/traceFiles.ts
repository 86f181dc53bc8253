import { InputError, messageOf } from '../../../engine/errors';
import { counted } from '../../../engine/format';
import { hasPool, roundCount, type Trace } from '../../../engine/mixes/trace';
import { download, notify } from '../../kit/controls';
import type { FileTaker } from '../../workspace/pageTools';
import { ownWorkspace } from '../../workspace/persistence/ownWork';
import { pool } from '../../workspace/pool';
import type { Shown } from './attack';
import { changeTrace } from './mixSettings';

type Format = 'json' | 'csv';

export const takeTrace: FileTaker = async ([file, ...others], { signal }) => {
  if (others.length > 0) throw new InputError('Open one trace at a time.');
  const trace = await pool
    .run('mixes.openTrace', null, file, { signal, interrupt: true })
    .catch((error) => {
      const cause = messageOf(error);
      throw cause.includes(file.name) ? error : new InputError(`${file.name}: ${cause}`);
    });
  changeTrace(ownWorkspace, { name: file.name, trace });
  notify(`Opened ${file.name}: ${sizeOf(trace)}${hasPool(trace) ? ', read as a pool mix' : ''}.`);
};

export function sizeOf(trace: Trace): string {
  return `${counted(trace.sender.length, 'message')} in ${counted(roundCount(trace), 'round')}`;
}

/** An imported trace's name without its extensions. A simulation has no name. */
function stemOf(traceName = 'simulated'): string {
  return traceName.replace(/(\.(csv|tsv|txt|json|gz|xz|zip))+$/i, '');
}

export async function exportTrace(
  trace: Trace,
  traceName: string | undefined,
  format: Format,
): Promise<void> {
  download(
    `${stemOf(traceName)}-trace.${format}`,
    await pool.run('mixes.traceBlob', trace, { format, isSimulated: traceName === undefined }),
  );
}

export async function exportGuesses(
  shown: Shown,
  traceName: string | undefined,
  format: Format,
): Promise<void> {
  const { trace, result, provenance } = shown;
  const about = `After ${counted(result.observedRounds, 'round')}. ${provenance}`;
  const blob = await pool.run('mixes.guessesBlob', trace, { result, format, about });
  download(`${stemOf(traceName)}-${result.attack}-guesses.${format}`, blob);
}
