import { forEachObservation } from '../engine/analysis/everyObservation';
import type { RankedObservation, Suspect } from '../engine/analysis/observations';
import { caveatOf, sentenceOf } from '../engine/analysis/sentence';
import { study } from '../engine/analysis/study';
import { counted, formatBits, formatCount, formatShare } from '../engine/format';
import { nodeNamer } from '../engine/graph/nodeNames';
import { abbreviateObservation, mapObservation } from '../engine/model/observation';
import { flagName } from '../engine/parameters';
import { SCHEMES } from '../engine/schemes/registry';
import { PARAMETERS, type Settings } from '../engine/schemes/settings';
import type { Analysis } from '../workers/jobs/analyze';
import type { Inspection } from '../workers/jobs/inspect';
import type { LoadedNetwork } from '../workers/jobs/loadNetwork';
import { table, write, writeBlocking } from './output';

const NAMES_SHOWN = 8;
const OUTPUT_CHUNK = 1 << 16;

type Namer = (id: string) => string;

export function analysisLines(analysis: Analysis, settings: Settings, network: LoadedNetwork) {
  const { adversaries, absent, entropy, sampled, placements } = analysis;
  const name = nodeNamer(network.topology);
  const margin = (half?: number) => (half === undefined ? '' : ` ± ${formatShare(half)}`);
  const rows = [
    [
      'Network',
      `${network.title}: ${counted(analysis.nodes, 'usable node')}, ${counted(analysis.arcs, 'arc')}`,
    ],
    ['Scheme', schemeInWords(settings)],
    [
      'Adversaries',
      placements > 1
        ? `${formatCount(placements)} random placements, pooled`
        : listed(adversaries, name),
    ],
    ['Intercepted', formatShare(analysis.intercepted) + margin(sampled?.interceptedMargin)],
  ];
  if (entropy) {
    const bits = (value: number) => String(Number(value.toFixed(2)));
    const kind = settings.entropy === 'min' ? 'Min-entropy' : 'Entropy';
    rows.push(
      ['Identified', `${formatShare(analysis.identified ?? 0)} of those`],
      ['Best guess right', formatShare(analysis.bestGuess ?? 0) + margin(sampled?.bestGuessMargin)],
      [
        `${kind}, median`,
        `${formatBits(entropy.median)} of a possible ${bits(analysis.ceilingBits)}`,
      ],
      ['  quartiles', `${bits(entropy.q1)} to ${bits(entropy.q3)}`],
      ['  range', `${bits(entropy.min)} to ${bits(entropy.max)}`],
      ['  mean', bits(entropy.mean)],
    );
  }
  const optional = {
    'First-spy recall': analysis.firstSpyRecall,
    'First-spy precision': analysis.firstSpyPrecision,
    'Left out by the hop limit, at most': analysis.leftOut,
  };
  for (const [label, share] of Object.entries(optional)) {
    if (share !== undefined) rows.push([label, formatShare(share)]);
  }
  const notes = [
    analysis.nodes === 0 && 'No edge is usable. Each is disabled, or cannot carry the amount.',
    network.synthetic && 'This network is synthetic.',
    sampled && `An estimate from ${formatCount(sampled.samples)} simulated runs, with 95% margins.`,
    absent.length > 0 && `No usable edge, so taking no part: ${listed(absent, name)}.`,
    caveatOf(settings),
  ].filter((note) => typeof note === 'string');
  const sentence = sentenceOf(analysis, adversaries.length, settings);
  const sections = [table(rows), pickLines(analysis, name), notes];
  return [sentence, ...sections.flatMap((lines) => (lines.length > 0 ? ['', ...lines] : []))];
}

/** The worst case's gain against its budget. */
function pickLines({ picks = [] }: Analysis, name: Namer): string[] {
  const rows = picks.map(({ node, intercepted }, at) => [
    String(at + 1),
    formatShare(intercepted),
    formatShare(intercepted - (picks[at - 1]?.intercepted ?? 0), 2),
    name(node),
  ]);
  return rows.length > 0 ? table([['Pick', 'Intercepted', 'Gain', 'Node'], ...rows]) : [];
}

/** The scheme with its main settings, and any other that was changed. */
export function schemeInWords(settings: Settings): string {
  const flags = SCHEMES[settings.scheme]
    .parameters(settings)
    .filter((name) => !PARAMETERS[name].advanced || settings[name] !== PARAMETERS[name].default)
    .map((name) => `--${flagName(name)} ${settings[name]}`);
  return [settings.scheme, ...flags].join(' ');
}

function listed(ids: string[], name: Namer): string {
  const more = ids.length > NAMES_SHOWN ? ` and ${formatCount(ids.length - NAMES_SHOWN)} more` : '';
  return ids.slice(0, NAMES_SHOWN).map(name).join(', ') + more || 'none';
}

export const OBSERVATION_HEADING = ['Share', 'Entropy', 'Suspects', 'Seen as'];

export function observationCells(seen: RankedObservation<string>, name: Namer): string[] {
  return [
    `${Number((100 * seen.probability).toPrecision(3))}%`,
    formatBits(seen.entropy),
    formatCount(seen.suspects),
    abbreviateObservation(seen, name),
  ];
}

/** Prints every observation as it is found: a real snapshot has too many to hold. */
export async function streamObservations(
  inspection: Inspection,
  word: (seen: RankedObservation<string>, posterior: () => Suspect<string>[]) => string,
): Promise<void> {
  const { graph, view } = study(inspection.topology, inspection);
  const idOf = (node: number) => graph.ids[node];
  let text = '';
  for (let part = 0; part < view.parts; part++) {
    forEachObservation(view, part, inspection.settings.entropy, (seen, posterior) => {
      const { probability, entropy, suspects } = seen;
      const named = { ...mapObservation(seen, idOf), probability, entropy, suspects };
      text += word(named, () => posterior.map((one) => ({ ...one, node: idOf(one.node) })));
      if (text.length < OUTPUT_CHUNK) return;
      writeBlocking(text);
      text = '';
    });
    await write(text);
    text = '';
  }
}
