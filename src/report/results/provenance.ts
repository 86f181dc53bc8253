import { settingsInUse } from '../../engine/analysis/settingsInUse';
import { counted, formatShare } from '../../engine/format';
import type { Topology } from '../../engine/graph/topology';
import { flagName } from '../../engine/parameters';
import { isChanceName } from '../../engine/rules/ruleFile';
import { rulesInWords } from '../../engine/rules/sentences';
import { type Adversaries, STRATEGIES } from '../../engine/scenario/adversaries';
import { placementsOf } from '../../engine/scenario/pooling';
import { schemeOf } from '../../engine/schemes/registry';
import type { Settings } from '../../engine/schemes/settings';
import { conditionsOf, listNodes } from './setup';

interface Asked {
  networkTitle: string;
  /** What was taken for granted in reading the network's files. */
  assumptions?: string[];
  /** Missing for a pinned result, whose network may be gone. */
  topology?: Topology;
  settings: Settings;
  adversaries: Adversaries;
}

/** More than this would not fit under a figure. A result's JSON and CSV list them all. */
const MOST_NAMED = 100;

/** What an exported figure needs to be made again. */
export function provenanceOf({
  networkTitle,
  assumptions = [],
  topology,
  settings,
  adversaries,
}: Asked): string {
  const { scheme: _, schemeFile, placements, redraw, ...others } = settingsInUse(settings);
  const values = Object.entries({
    ...others,
    ...(isPooled(adversaries, settings) && { placements, ...(redraw && { redraw }) }),
  })
    .map(([name, value]) => `${isChanceName(name) ? name : flagName(name)} ${value}`)
    .join(', ');
  const who = Array.isArray(adversaries)
    ? listNodes(adversaries, topology, MOST_NAMED)
    : describeAdversaries(adversaries);
  const asked = `${networkTitle}; ${schemeOf(settings).label}; adversaries: ${who}; ${values}.`;
  const rules = schemeFile ? rulesInWords(schemeFile) : [];
  const conditions = topology
    ? [...conditionsOf(topology, settings), ...newChannels(topology)]
    : [];
  return [asked, ...rules, ...assumptions, ...conditions].join(' ');
}

/** Names the ends of each tried channel, which is an added arc each way between two original nodes. */
function newChannels(topology: Topology): string[] {
  const { ids, source, target, added } = topology;
  if (!added) return [];
  const arcs = new Set<string>();
  const lines: string[] = [];
  for (let edge = added.firstEdge; edge < source.length; edge++) {
    const [from, to] = [source[edge], target[edge]];
    if (Math.max(from, to) >= added.firstNode) continue;
    if (arcs.delete(`${to},${from}`))
      lines.push(`Added channel: ${listNodes([ids[to], ids[from]], topology)}.`);
    else arcs.add(`${from},${to}`);
  }
  return lines;
}

/** For a figure that looks into one set of adversaries, however many the analysis pools. */
export function provenanceOfPlacement(asked: Asked): string {
  const single = provenanceOf({ ...asked, settings: { ...asked.settings, placements: 1 } });
  return [single, firstPlacementRemark(asked) ?? []].flat().join(' ');
}

export function firstPlacementRemark({ adversaries, settings }: Asked): string | undefined {
  if (!isPooled(adversaries, settings)) return undefined;
  return `This is the first of ${counted(settings.placements, 'placement')} only.`;
}

function isPooled(adversaries: Adversaries, settings: Settings): boolean {
  return placementsOf({ adversaries, settings }) > 1;
}

/** A few words, for a label. */
export function describeAdversaries(adversaries: Adversaries): string {
  if (Array.isArray(adversaries)) return counted(adversaries.length, 'chosen node');
  if (adversaries.by === 'where') return adversaries.filter;
  const size = 'count' in adversaries ? adversaries.count : formatShare(adversaries.share, 2);
  return `${size} ${STRATEGIES[adversaries.by].toLowerCase()}`;
}
