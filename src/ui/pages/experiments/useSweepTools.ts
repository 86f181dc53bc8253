import { InputError, messageOf } from '../../../engine/errors';
import { MismatchError } from '../../../engine/files/mismatch';
import { withoutPopulationsIn } from '../../../engine/scenario/additions';
import type { Network } from '../../../engine/scenario/scenario';
import { isSmall } from '../../../engine/storage/bulk';
import { packLink } from '../../../engine/storage/link';
import { changeScenario } from '../../../engine/sweeps/measurement';
import { MEASURES } from '../../../engine/sweeps/measures';
import { isMissing } from '../../../engine/sweeps/networks';
import { checkSweep, variesNetwork, withNetworkValues } from '../../../engine/sweeps/sweep';
import {
  type OwnFile,
  ownFilesOf,
  sweepToJson,
  withoutIdleFiles,
} from '../../../engine/sweeps/sweepJson';
import { notify } from '../../kit/controls';
import { networkOf } from '../../workspace/files/importNetwork';
import { type FilesRead, readAsking } from '../../workspace/files/readFiles';
import { Query, type RunControl, useQuery } from '../../workspace/jobs';
import { useOfferedTools } from '../../workspace/pageTools';
import { urlOf } from '../../workspace/route';
import {
  addressOf,
  changeSweep,
  currentSweep,
  type Experiment,
  experiment,
  routeOf,
} from './experiment';

/** What Undo, Copy link and dropped files do while a sweep is shown. */
export function useSweepTools({ preset, sweep }: Experiment): void {
  const link = useQuery(linkQuery, { preset, sweep });
  const isOfNetwork = MEASURES[sweep.measure].of === 'network';
  useOfferedTools({
    subject: 'sweep',
    history: experiment,
    makeLink: async () => (await linkOf({ preset, sweep })).url,
    linkRemark: link.shown?.value.remark,
    files: isOfNetwork ? { noun: 'network', take: takeNetworks } : undefined,
  });
}

const mayFitLink = (file: OwnFile) =>
  'trace' in file
    ? isSmall({ topology: null, trace: file })
    : !isMissing(file) && isSmall({ topology: file.topology, trace: null });

/** A link carries the user's files if they fit, and otherwise only finds them on this device. */
async function linkOf(shown: Experiment): Promise<{ url: string | null; remark: string }> {
  const files = ownFilesOf(withoutIdleFiles(shown.sweep));
  const names = new Intl.ListFormat('en-GB').format(files.map(({ name }) => name));
  const hasFiles = ownFilesOf(shown.sweep).length > 0;
  const whole =
    hasFiles &&
    files.every(mayFitLink) &&
    (await packLink(sweepToJson(withoutIdleFiles(shown.sweep))));
  if (whole)
    return { url: urlOf(routeOf(shown.preset, whole)), remark: names && `It holds your ${names}.` };
  const route = await addressOf(shown);
  const remark =
    names && `It cannot hold your ${names}, so anyone else needs a copy to open beside it.`;
  return { url: route && urlOf(route), remark };
}

const linkQuery = new Query(linkOf);

/** The networks join those that are varied, or else the one of them replaces the sweep's. */
export function addNetworks(networks: Network[]): void {
  const sweep = currentSweep();
  if (variesNetwork(sweep))
    changeSweep(checkSweep(withNetworkValues(sweep, (values) => [...values, ...networks])));
  // What was added to one network means nothing on another.
  else changeSweep(changeScenario(sweep, { network: networks[0], additions: [] }));
}

/** A rule is part of the study and stays. Hand-picked adversaries give way to those that a file marks. */
function replaceNetwork(read: FilesRead): void {
  const sweep = currentSweep();
  const { adversaries, settings } = sweep.scenario;
  changeSweep(
    changeScenario(sweep, {
      network: networkOf(read),
      additions: [],
      adversaries: (Array.isArray(adversaries) && read.adversaries) || adversaries,
      settings: withoutPopulationsIn(read.topology, settings),
    }),
  );
}

export async function takeNetworks(files: File[], control: RunControl<void>): Promise<void> {
  const read = (group: File[]) =>
    readAsking({ files: group, request: {} }, control).then(networkOf);
  if (!variesNetwork(currentSweep()))
    return replaceNetwork(await readAsking({ files, request: {} }, control));
  const networks: Network[] = [];
  const faults: InputError[] = [];
  for (const file of files) {
    await read([file]).then(
      (network) => networks.push(network),
      (error) => (error instanceof InputError ? faults.push(error) : Promise.reject(error)),
    );
  }
  // Each file is a network, unless one is only a part, such as the names for another's channels.
  if (faults.some((fault) => fault instanceof MismatchError))
    return addNetworks([await read(files)]);
  if (networks.length > 0) addNetworks(networks);
  for (const fault of faults) notify(messageOf(fault), { tone: 'error' });
}
