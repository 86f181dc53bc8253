import { settingsInUse } from '../analysis/resultRecord';
import { soughtRole } from '../analysis/sentence';
import type { Summary } from '../analysis/tally';
import { counted, formatBits, formatCount, formatShare } from '../format';
import { SCHEMES } from '../schemes/registry';
import { PARAMETERS, type SettingName, type Settings } from '../schemes/settings';
import { valueLabel } from '../sweeps/values';
import type { Value } from '../sweeps/variables';
import { type LinkedResult, type LinkedSettings, NAMED_AT } from './linked';
import type { NodeReport } from './nodeReport';

export function nodeSentence(name: string, report: NodeReport<string>, settings: Settings): string {
  const { noun } = SCHEMES[settings.scheme];
  const theirs = `the ${noun}s ${soughtRole(settings) === 'sender' ? 'from' : 'to'} ${name}`;
  if (!report.entropy) return `The adversaries see none of ${theirs}.`;
  const naming =
    report.named > 0
      ? `and name it outright in ${formatShare(report.named)}`
      : 'but never name it outright';
  return `The adversaries see ${formatShare(report.intercepted)} of ${theirs}, ${naming}.`;
}

/** Finer than other shares, since a well hidden node's is below 1%. */
export function formatSuspicion(suspicion: number): string {
  return formatShare(suspicion, suspicion < 0.1 ? 2 : 1);
}

/** Whether a change lowers suspicion by enough to show. */
export function helps(after: NodeReport<string> | null, before: NodeReport<string>): boolean {
  if (!after || after.suspicion >= before.suspicion) return false;
  return formatSuspicion(after.suspicion) !== formatSuspicion(before.suspicion);
}

export function linkedSentence(
  result: LinkedResult,
  { missed }: LinkedSettings,
  settings: Settings,
) {
  const { noun } = SCHEMES[settings.scheme];
  const last = result.steps.at(-1);
  if (!last) return `No ${noun} is intercepted, so linking them reveals nothing.`;
  const thing = `${missed === 'known' ? 'linked' : 'intercepted'} ${noun}`;
  const people = `${soughtRole(settings)}s`;
  const { estimate, low, high } = result.halfNamed;
  if (estimate === null) {
    const share = `${formatShare(last.named, 0)} ± ${formatShare(last.namedMargin, 0)}`;
    return `After ${counted(last.transactions, thing)}, ${share} of ${people} are named: not yet half.`;
  }
  const range =
    low === high ? '' : ` (95% range: ${low} to ${high ?? `over ${last.transactions}`})`;
  return `Half of the ${people} are named after ${counted(estimate, thing)}${range}.`;
}

/** What the simulation assumes, to be shown beside its result. */
export function linkedAssumptions(
  { missed, trials }: LinkedSettings,
  settings: Settings,
): string[] {
  const fixesRoutes = ['bip156', 'monero', 'grin'].includes(settings.scheme);
  return [
    `An estimate from ${formatCount(trials)} simulated ${soughtRole(settings)}s. One is named once it holds ${formatShare(NAMED_AT)} of the posterior.`,
    missed === 'known'
      ? 'The adversary knows how many it missed, and missed ones count.'
      : 'The adversary does not know how many it missed, and only intercepted ones count.',
    ...(fixesRoutes
      ? [
          'This protocol fixes its routes for an epoch, so count one transaction per epoch. The privacy graph is kept the same.',
        ]
      : []),
  ];
}

/** One side of a comparison. */
export interface Side {
  network: string;
  settings: Settings;
  result: Summary & { adversaries: string[] };
}

/** What the user changed between two results. */
export function changesBetween(before: Side, after: Side): string[] {
  const changes: string[] = [];
  if (before.network !== after.network)
    changes.push(`Network: ${before.network} → ${after.network}`);
  const [was, now] = [before, after].map(({ settings }) => settingsInUse(settings));
  for (const name of Object.keys(now) as SettingName[]) {
    if (!(name in was) || was[name] === now[name]) continue;
    const parameter = PARAMETERS[name];
    const word = (value: Value = '') => valueLabel({ name, parameter }, value);
    changes.push(`${parameter.label}: ${word(was[name])} → ${word(now[name])}`);
  }
  const kept = new Set(before.result.adversaries);
  const added = after.result.adversaries.filter((id) => !kept.has(id)).length;
  const removed = kept.size - (after.result.adversaries.length - added);
  const moves = [
    added > 0 && `${formatCount(added)} added`,
    removed > 0 && `${formatCount(removed)} removed`,
  ];
  if (added + removed > 0) changes.push(`Adversaries: ${moves.filter(Boolean).join(', ')}`);
  return changes;
}

/** How the answer moved, a sentence for each figure. */
export function differencesBetween({ result: was, settings }: Side, after: Side): string[] {
  const now = after.result;
  const move = (subject: string, from: number, to: number, format: (value: number) => string) =>
    format(from) === format(to)
      ? `${subject} stays at ${format(to)}.`
      : `${subject} ${to > from ? 'rises' : 'falls'} from ${format(from)} to ${format(to)}.`;
  const lines = [move('The share intercepted', was.intercepted, now.intercepted, formatShare)];
  if (!was.entropy || !now.entropy) {
    return [
      ...lines,
      'Entropy cannot be compared, since on one side or both nothing is intercepted.',
    ];
  }
  lines.push(
    move(
      'Of those, the share named outright',
      was.identified ?? 0,
      now.identified ?? 0,
      formatShare,
    ),
    move('The chance of a right guess', was.bestGuess ?? 0, now.bestGuess ?? 0, formatShare),
    move('Median entropy', was.entropy.median, now.entropy.median, formatBits),
    move('Mean entropy', was.entropy.mean, now.entropy.mean, formatBits),
  );
  if (settings.entropy !== after.settings.entropy)
    lines.push('The two sides measure different kinds of entropy.');
  if (was.sampled || now.sampled)
    lines.push('Some of these figures are simulated, so a small difference may be chance.');
  return lines;
}
