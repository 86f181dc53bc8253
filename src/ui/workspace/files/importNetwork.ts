import { InputError } from '../../../engine/errors';
import { MismatchError } from '../../../engine/files/mismatch';
import type { TableRequest, TableSource } from '../../../engine/files/tableReading';
import type { Topology } from '../../../engine/graph/topology';
import { adversariesAfter } from '../../../engine/networks/carryAdversaries';
import { formatMegabytes } from '../../../engine/networks/catalogue';
import { withoutPopulationsIn } from '../../../engine/scenario/additions';
import type { Network } from '../../../engine/scenario/scenario';
import { fetchBytes } from '../../../workers/jobs/fetchBytes';
import { notify } from '../../kit/controls';
import { isEqual, type RunControl } from '../jobs';
import { ownWorkspace } from '../persistence/ownWork';
import { navigate } from '../route';
import { tableSources } from '../tableSources';
import { admit, open, openFiles } from './door';
import {
  askAboutTable,
  type FilesRead,
  type FilesToRead,
  readAsking,
  readFiles,
} from './readFiles';

/** How each imported topology was read. An edit makes a new topology, to which it no longer applies. */
export const imports = new WeakMap<Topology, FilesRead>();

/** The last files opened, when they lacked a companion. They wait only while `beside` is shown. */
let waiting: { files: File[]; beside: Network } | null = null;

const mismatchOf = (outcome: unknown) =>
  outcome instanceof MismatchError ? outcome.mismatch : null;

export function importText(text: string): Promise<boolean> {
  return openFiles([new File([text], 'Pasted text')], (files, control) =>
    takeNetwork(files, control, { pasted: true }),
  );
}

export function importAddress(address: string): Promise<boolean> {
  return open(async (control) => {
    const url = URL.canParse(address.trim()) ? new URL(address.trim()) : null;
    if (url?.protocol !== 'https:' && url?.protocol !== 'http:') {
      throw new InputError(`"${address}" is not a web address. It must begin with https://.`);
    }
    control.onProgress({ doing: `Downloading from ${url.host}`, done: 0 });
    const bytes = await fetchBytes(url, control.signal, ({ bytes, totalBytes }) =>
      control.onProgress({
        doing: `Downloading from ${url.host}: ${formatMegabytes(bytes)}`,
        done: totalBytes && bytes / totalBytes,
      }),
    );
    const name = url.pathname.split('/').at(-1) || url.host;
    await admit([new File([bytes as Uint8Array<ArrayBuffer>], name)], takeNetwork, control);
  });
}

export function readAgain({ files, request }: FilesToRead, change: TableRequest): Promise<boolean> {
  return open(async (control) =>
    adopt(await readAsking({ files, request: { ...request, ...change } }, control)),
  );
}

/** Shows how an imported table was read, and reads it again as the user then says. */
export async function reviewTable(source: TableSource<File>): Promise<void> {
  const request = await askAboutTable(source, source.table);
  const mayBeEdited = !importOf(ownWorkspace.now().network);
  if (request && (await readAgain({ ...source, request }, {})) && mayBeEdited) {
    notify(
      'Read as a separate document. The earlier one, with any edits, is under File, Recent work.',
    );
  }
}

/** The files alone, or else with those that came before them, if the reader finds that they belong. */
export async function takeNetwork(
  files: File[],
  control: RunControl<void>,
  request: TableRequest = {},
): Promise<void> {
  const { network } = ownWorkspace.now();
  const earlier = waiting?.beside === network ? waiting.files : [];
  waiting = null;
  const alone = await orRefusal(readAsking({ files, request }, control));
  const isRefused = alone instanceof InputError;
  if (isRefused && mismatchOf(alone) === null) throw alone;

  const join = (before: File[], request: TableRequest) =>
    orRefusal(readFiles({ files: [...before, ...files], request }, control));
  const withEarlier =
    earlier.length > 0 ? await join(earlier, isRefused ? {} : alone.request) : null;
  if (withEarlier && !(withEarlier instanceof InputError)) return adopt(withEarlier);
  if (!isRefused) return adopt(alone);

  const shown = importOf(network);
  const withShown =
    shown && mismatchOf(alone) !== 'unrelated' ? await join(shown.files, shown.request) : null;
  if (withShown && !(withShown instanceof InputError)) return adopt(withShown);

  if (mismatchOf(alone) === 'incomplete') waiting = { files, beside: network };
  // A companion that belongs but is faulty has more to say than "add the other file".
  throw (
    [withEarlier, withShown].find((outcome) => outcome && mismatchOf(outcome) === null) ?? alone
  );
}

function orRefusal(reading: Promise<FilesRead>): Promise<FilesRead | InputError> {
  return reading.catch((error) => (error instanceof InputError ? error : Promise.reject(error)));
}

function importOf(network: Network): FilesRead | undefined {
  return network.kind === 'custom' ? imports.get(network.topology) : undefined;
}

export function networkOf({ files, request, topology, positions, report }: FilesRead): Network {
  const { assumptions, table } = report;
  const network: Network = {
    kind: 'custom',
    name: files[0].name,
    topology,
    positions,
    assumptions,
  };
  if (table) tableSources.set(network, { files, request, table });
  return network;
}

function adopt(read: FilesRead): void {
  const before = ownWorkspace.now();
  const shown = importOf(before.network);
  const isEdit = shown?.files.every((file) => read.files.includes(file));
  // Reading the same marks again must not undo what the user has chosen since.
  const marked =
    isEdit && isEqual(read.adversaries, shown?.adversaries) ? undefined : read.adversaries;
  imports.set(read.topology, read);
  ownWorkspace.change(
    {
      network: networkOf(read),
      settings: isEdit ? before.settings : withoutPopulationsIn(read.topology, before.settings),
      adversaries: marked ?? adversariesAfter(before, read.topology.ids),
    },
    { isEdit },
  );
  navigate({ tab: 'explore' });
}
