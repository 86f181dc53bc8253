import type { Analysis } from '../../engine/analysis/result';
import { settingsInUse, soughtRole } from '../../engine/analysis/settingsInUse';
import { formatBits, formatCount, formatShare } from '../../engine/format';
import { fingerprintOf } from '../../engine/graph/fingerprint';
import { originalOf } from '../../engine/graph/growth';
import { nodeNamer } from '../../engine/graph/nodeNames';
import type { Topology } from '../../engine/graph/topology';
import { withoutIsolates } from '../../engine/isolates';
import { type Addition, activeAdditions } from '../../engine/scenario/additions';
import type { Pin } from '../../engine/scenario/focus';
import { chancesOf, schemeOf } from '../../engine/schemes/registry';
import { PARAMETERS, type SettingName, type Settings } from '../../engine/schemes/settings';
import { additionInWords } from './additions';
import { analysisFigures } from './analysis';
import { describeOverall, overallFigures, overallTitle, roughEntropyRemark } from './overall';
import { provenanceOf } from './provenance';
import { present } from './report';
import { conditionsOf } from './setup';
import { valueLabel } from './values';

/** One side of a comparison. */
export type Side = Pin;

/** `topology` is the one that was analysed, with the `additions` that take part. */
export function sideOf(
  asked: {
    networkTitle: string;
    assumptions?: string[];
    topology: Topology;
    additions: Addition[];
    settings: Settings;
  },
  result: Analysis,
): Side {
  const { networkTitle, topology, additions, settings } = asked;
  return {
    network: networkTitle,
    fingerprint: fingerprintOf(originalOf(topology)),
    additions: activeAdditions(topology, additions, settings)
      .map((addition) => `a ${withoutIsolates(additionInWords(addition, nodeNamer(topology)))}`)
      .sort(),
    conditions: [...(asked.assumptions ?? []), ...conditionsOf(topology, settings)],
    settings,
    result,
  };
}

function networkChanges(before: Side, after: Side): string[] {
  const [had, has] = [before, after].map(({ additions }) => additions.join(', ') || 'nothing');
  const isSame = before.fingerprint === after.fingerprint;
  // The page's title of a network counts its additions, which have a line of their own here.
  const isRenamed = before.network !== after.network && !(isSame && had !== has);
  return present(
    isRenamed && `Network: ${before.network} → ${after.network}`,
    !isRenamed && !isSame && `Network: ${before.network} → a different one of that name`,
    had !== has && `Added: ${had} → ${has}`,
  );
}

/** What the two sides assume: once if they agree, and otherwise under their `names`. */
export function conditionsOfBoth(before: Side, after: Side, names: [string, string]): string[] {
  const texts = [before, after].map(({ conditions }) => conditions.join(' '));
  if (texts[0] === texts[1]) return texts[0] ? [texts[0]] : [];
  return texts.flatMap((text, side) => (text ? `${names[side]}: ${text}` : []));
}

/** What the user changed between two results. */
export function changesBetween(before: Side, after: Side): string[] {
  const changes = networkChanges(before, after);
  const was = before.settings;
  const { sybils, redraw } = after.settings;
  const now = { ...settingsInUse(after.settings), sybils, redraw };
  changes.push(...schemeChanges(was, after.settings));
  for (const name of Object.keys(PARAMETERS) as SettingName[]) {
    if (name === 'scheme' || !(name in now) || was[name] === now[name]) continue;
    const parameter = PARAMETERS[name];
    const word = (value: string | number = '') => valueLabel({ name, parameter }, value);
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

function schemeChanges(before: Settings, after: Settings): string[] {
  const [was, now] = [before, after].map(schemeOf);
  const hasSameRules =
    JSON.stringify(was.rules?.rules) === JSON.stringify(now.rules?.rules) &&
    !was.rules?.visible === !now.rules?.visible;
  const earlier = new Map(chancesOf(before).map(({ name, value }) => [name, value]));
  return present(
    was.label !== now.label && `Scheme: ${was.label} → ${now.label}`,
    was.label === now.label && !hasSameRules && `Scheme: ${was.label} → other rules of that name`,
    ...chancesOf(after).map(
      ({ name, parameter, value }) =>
        (earlier.get(name) ?? value) !== value &&
        `${parameter.label}: ${earlier.get(name)} → ${value}`,
    ),
  );
}

/** Figures over intercepted transactions can be compared only where the same share is. */
function leadsWithOverall({ result: was }: Side, { result: now }: Side): boolean {
  return formatShare(was.intercepted) !== formatShare(now.intercepted);
}

/** How the answer moved, a sentence for each figure. `isPending`: the second's `overall` is on its way. */
export function differencesBetween(before: Side, after: Side, isPending = false): string[] {
  const [overall, intercepted] = [
    overallMoves(before, after, isPending),
    interceptedMoves(before, after),
  ];
  const results = [before.result, after.result];
  const leads = leadsWithOverall(before, after);
  return present(
    ...(leads ? [...overall, ...intercepted] : [...intercepted, ...overall]),
    leads &&
      results.every(({ entropy }) => entropy) &&
      'The two sides intercept different shares, so only the figures over all transactions say which hides more.',
    leads &&
      !isPending &&
      results.some(({ overall, placements }) => placements > 1 && overall === undefined) &&
      'For pooled placements, those figures are computed only when asked for (--overall).',
    soughtRole(before.settings) !== soughtRole(after.settings) &&
      `The first side seeks the ${soughtRole(before.settings)}, and the second the ${soughtRole(after.settings)}.`,
    before.settings.entropy !== after.settings.entropy &&
      'The two sides measure different kinds of entropy.',
    results.every(({ overall }) => overall) && [before, after].map(roughSideRemark).find(Boolean),
    results.some(({ sampled, overall }) => sampled || overall?.simulated) &&
      'Some of these figures are simulated, so a small difference may be chance.',
  );
}

function roughSideRemark({ result, settings }: Side): string | undefined {
  const remark = roughEntropyRemark(result);
  return remark && `${schemeOf(settings).label}: ${remark}`;
}

function move(
  subject: string,
  from: number,
  to: number,
  format: (value: number) => string,
  [was, now] = [format(from), format(to)],
) {
  return format(from) === format(to)
    ? `${subject} stays at ${now}.`
    : `${subject} ${to > from ? 'rises' : 'falls'} from ${was} to ${now}.`;
}

function overallMoves(before: Side, after: Side, isPending: boolean): string[] {
  const [was, now] = [before.result.overall, after.result.overall];
  const scope = overallTitle(before.settings, after.settings);
  const [guess, entropy] = [`${scope}, the chance of a right guess`, `${scope}, mean entropy`];
  if (was && isPending)
    return [guess, entropy].map((subject) => `${subject} is still being worked out…`);
  if (!was || !now) return [];
  const both = (figure: 'bestGuess' | 'entropyBits'): [string, string] => [
    describeOverall(was, figure),
    describeOverall(now, figure),
  ];
  return [
    move(guess, was.bestGuess, now.bestGuess, formatShare, both('bestGuess')),
    move(entropy, was.entropyBits, now.entropyBits, formatBits, both('entropyBits')),
  ];
}

function interceptedMoves({ result: was }: Side, { result: now }: Side): string[] {
  const share = move('The share intercepted', was.intercepted, now.intercepted, formatShare);
  if (!was.entropy || !now.entropy) {
    return [share, 'The entropy of those cannot be compared, since one side or both have none.'];
  }
  const ofThose = (subject: string, from: number | null, to: number | null, format = formatBits) =>
    move(`Of those, ${subject}`, from ?? 0, to ?? 0, format);
  return [
    share,
    ofThose('the share named outright', was.identified, now.identified, formatShare),
    ofThose('the chance of a right guess', was.bestGuess, now.bestGuess, formatShare),
    ofThose('median entropy', was.entropy.median, now.entropy.median),
    ofThose('mean entropy', was.entropy.mean, now.entropy.mean),
  ];
}

/** A row for each figure: its name, and its value on each side. */
export function sideBySide(...sides: Side[]): string[][] {
  const leads = sides.some((side) => leadsWithOverall(sides[0], side));
  const columns = sides.map(({ result, settings }) => {
    const overall = overallFigures(result.overall, settings).map(({ name, value, detail }) => ({
      name,
      value: result.overall?.simulated ? `${value} (${detail})` : value,
    }));
    const own = analysisFigures(result, settings);
    return leads ? [...overall, ...own] : [...own, ...overall];
  });
  const rows = columns[0].flatMap(({ name }, row) => {
    const values = columns.map((figures) => figures[row].value);
    return values.some(Boolean) ? [[name, ...values.map((value) => value ?? '–')]] : [];
  });
  return [
    ['Adversaries', ...sides.map(({ result }) => String(result.adversaries.length))],
    ...rows,
  ];
}

/** All that a side was asked, for an export. */
export function describeSide({ network, settings, conditions, result }: Side): string {
  const { adversaries, placements } = result;
  const asked = provenanceOf({
    networkTitle: network,
    settings,
    adversaries: placements > 1 ? { by: 'random', count: adversaries.length } : adversaries,
  });
  return [asked, ...conditions].join(' ');
}
