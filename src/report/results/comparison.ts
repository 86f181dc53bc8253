import type { Analysis } from '../../engine/analysis/result';
import { settingsInUse } from '../../engine/analysis/settingsInUse';
import { formatBits, formatCount, formatShare } from '../../engine/format';
import { PARAMETERS, type SettingName, type Settings } from '../../engine/schemes/settings';
import { valueLabel } from '../../engine/sweeps/values';
import type { Value } from '../../engine/sweeps/variables';
import { analysisFigures } from './analysis';

/** One side of a comparison. */
export interface Side {
  network: string;
  settings: Settings;
  result: Analysis;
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

/** A row for each figure: its name, and its value on each side. */
export function sideBySide(...sides: Side[]): string[][] {
  const columns = sides.map(({ result, settings }) => analysisFigures(result, settings));
  return [
    ['Adversaries', ...sides.map(({ result }) => String(result.adversaries.length))],
    ...columns[0].map(({ name }, row) => [name, ...columns.map((of) => of[row].value ?? '–')]),
  ];
}
