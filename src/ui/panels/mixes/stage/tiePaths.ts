import type { ContactGraph, Tie } from '../../../../engine/mixes/results/contactGraph';
import type { Path } from '../../../kit/canvas/scene';

/** Past this many, bold arrows would hide the people. */
const MOST_BOLD = 60;
/** Two facing arcs keep the people clear of the arrows. */
const MOST_BOLD_IN_ARCS = 200;
/** Past this many of a kind, the more lines, the fainter each. */
const MOST_OPAQUE = 300;
const MOST_OPAQUE_UNNAMED = 50;
const LEAST_OPACITY = 0.1;

const opacityOf = (kind: Tie[], most: number) =>
  Math.max(LEAST_OPACITY, Math.min(1, most / kind.length));

export const isCrowded = ({ topology, hasEveryone }: ContactGraph) =>
  topology.source.length > (hasEveryone ? MOST_BOLD_IN_ARCS : MOST_BOLD);

/** In a crowd only the Red receiver's ties are bold. The rest are plain until the truth shows. */
export function tiePaths(graph: ContactGraph, showsTruth: boolean): Path[] {
  const { ties, red } = graph;
  const bold = (tie: Tie) => pathOf(tie, red, showsTruth);
  const named = ties.filter(({ probability }) => probability > 0);
  const unnamed = showsTruth ? ties.filter(({ probability }) => probability === 0) : [];
  const backdrop = unnamed.map((tie) => ({
    ...bold(tie),
    opacity: opacityOf(unnamed, MOST_OPAQUE_UNNAMED),
  }));
  if (!isCrowded(graph)) return [...backdrop, ...named.map(bold)];
  const toRed = named.filter(({ to }) => to === red);
  const rest = showsTruth ? named.filter(({ to }) => to !== red) : [];
  const thin = (isTrue: boolean, strength: number): Path[] => {
    const kind = rest.filter((tie) => tie.isTrue === isTrue);
    const opacity = opacityOf(kind, MOST_OPAQUE);
    return kind.map((tie) => ({ ...bold(tie), strength, opacity, noArrows: true }));
  };
  // Wrong ties are mostly few, and would be lost under the right ones.
  return [...backdrop, ...thin(true, 0), ...thin(false, 0.5), ...toRed.map(bold)];
}

function pathOf({ from, to, probability, isTrue }: Tie, red: number, showsTruth: boolean): Path {
  const nodes = [from, to];
  if (probability === 0) return { nodes, tone: 'textMuted', dashed: true, strength: 0.1 };
  const plain = to === red ? 'danger' : 'accent';
  const tone = showsTruth ? (isTrue ? 'success' : 'warning') : plain;
  return { nodes, tone, dashed: showsTruth && !isTrue, strength: 1.4 * probability - 0.7 };
}
