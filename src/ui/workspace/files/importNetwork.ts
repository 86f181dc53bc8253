import { InputError } from '../../../engine/errors';
import { MismatchError } from '../../../engine/files/mismatch';
import type { ImportReport } from '../../../engine/files/report';
import type { Topology } from '../../../engine/graph/topology';
import { adversariesAfter } from '../../../engine/networks/carryAdversaries';
import { formatMegabytes } from '../../../engine/networks/catalogue';
import type { CustomNetwork } from '../../../engine/scenario/scenario';
import { fetchBytes } from '../../../workers/jobs/fetchBytes';
import { nextTask } from '../../../workers/pool/nextTask';
import { hostForPage } from '../host';
import type { RunControl } from '../jobs';
import { ownWorkspace } from '../persistence/ownWork';
import { navigate } from '../route';
import { admit, open, openFiles } from './door';

export interface Import {
  files: File[];
  directed: boolean;
  report: ImportReport;
}

/** How each imported topology was read. An edit makes a new topology, to which it no longer applies. */
export const imports = new WeakMap<Topology, Import>();

/** The last files opened, when they were refused for want of a companion. */
let waiting: File[] = [];

const mismatchOf = (error: InputError) => (error instanceof MismatchError ? error.mismatch : null);

export function importText(text: string): Promise<boolean> {
  return openFiles([new File([text], 'Pasted text')], takeNetwork);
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

export function readAgain({ files }: Import, directed: boolean): Promise<boolean> {
  return open((control) => adopt(files, directed, control));
}

/** The files alone, or else as companions of those that came before them. */
export async function takeNetwork(files: File[], control: RunControl<void>): Promise<void> {
  const earlier = waiting;
  waiting = [];
  const attempt = (group: File[], directed = false) =>
    adopt(group, directed, control).then(
      () => null,
      (error: unknown) => {
        if (error instanceof InputError) return error;
        throw error;
      },
    );
  const withEarlier = earlier.length > 0 ? await attempt([...earlier, ...files]) : undefined;
  if (withEarlier === null) return;
  const alone = await attempt(files);
  if (alone === null) return;

  const { network } = ownWorkspace.now();
  const shown = network.kind === 'custom' ? imports.get(network.topology) : undefined;
  const lacksCompanion = mismatchOf(alone) === 'incomplete';
  const mayJoin = lacksCompanion || mismatchOf(alone) === 'fragment';
  const withShown =
    shown && mayJoin ? await attempt([...shown.files, ...files], shown.directed) : undefined;
  if (withShown === null) return;

  if (!lacksCompanion) throw alone;
  waiting = files;
  throw withEarlier && mismatchOf(withEarlier) !== 'unrelated' ? withEarlier : alone;
}

/** The one network that the files hold. */
export async function readNetworkFiles(
  files: File[],
  directed: boolean,
  control: RunControl<void>,
): Promise<CustomNetwork> {
  const contents = await Promise.all(files.map(contentOf));
  const read = await hostForPage.readers.run(
    'files.readOrMismatch',
    null,
    { files: contents, directed },
    { signal: control.signal, onProgress: control.onProgress, interrupt: true },
  );
  if ('mismatch' in read) throw new MismatchError(read.mismatch, read.message);
  const { report, topology, positions } = read;
  // Receiving a large network and passing it on are each long enough for one task.
  await nextTask();
  control.signal.throwIfAborted();
  imports.set(topology, { files, directed, report });
  return { kind: 'custom', name: files[0].name, topology, positions };
}

async function adopt(files: File[], directed: boolean, control: RunControl<void>): Promise<void> {
  const network = await readNetworkFiles(files, directed, control);
  const before = ownWorkspace.now();
  const shown = before.network.kind === 'custom' ? imports.get(before.network.topology) : undefined;
  ownWorkspace.change(
    {
      network,
      adversaries: adversariesAfter(before, network.topology.ids),
    },
    { isEdit: shown?.files.every((file) => files.includes(file)) },
  );
  navigate({ tab: 'explore' });
}

async function contentOf(file: File) {
  const buffer = await file.arrayBuffer().catch(() => {
    throw new InputError(
      `${file.name} could not be read. It may be a folder, or have changed since it was chosen.`,
    );
  });
  return { name: file.name, bytes: new Uint8Array(buffer) };
}
