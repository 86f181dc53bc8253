import type { Analysis } from '../analysis/result';
import type { AutomaticChoices } from '../analysis/settingsInUse';
import { marginAround, shareInterval } from '../analysis/shareInterval';
import { sum } from '../arrays';

/** One placement's attempt to learn the privacy graph. */
export interface Attempt {
  accuracy: number;
  hiddenAccuracy: number | null;
}

/** Sums over the scored messages of one trace. */
export interface TraceScore {
  messages: number;
  /** Null for a trace that does not say who sent what. */
  right: number | null;
  predictedRight: number | null;
  /** By activity alone: as scored, or as expected where the trace has no truth. */
  activityRight: number;
  /** The trace's rounds, where more than that were to be observed. */
  endsAt?: number;
  /** With these settings, Mixes shows this trace and scores the same messages. */
  shownBy: { seed: number; target: string };
}

/** What is known of a cell. It has the part that belongs to its measure, or else an error. */
export interface Outcome extends AutomaticChoices {
  /** 'awaiting': all is final but the figures over all transactions. */
  status: 'estimate' | 'awaiting' | 'done' | 'failed';
  error?: string;
  synthetic?: boolean;
  /** Adversaries that were named and take no part, and how many additions found no place. */
  absent?: string[];
  idleAdditions?: number;
  analysis?: Analysis;
  /** The share of nodes in each of CENTRALITY_BINS. */
  centrality?: number[];
  learning?: ReturnType<typeof poolAttempts>;
  success?: ReturnType<typeof poolScores>;
  typicalTrace?: ReturnType<typeof typicalOf>;
}

/** One for each cell; null until something is known. */
export type Outcomes = (Outcome | null)[];

const mean = (values: number[]) => (values.length > 0 ? sum(values) / values.length : null);

export function poolAttempts(attempts: Attempt[]) {
  return {
    placements: attempts.length,
    accuracy: mean(attempts.map(({ accuracy }) => accuracy)),
    hiddenAccuracy: mean(attempts.flatMap(({ hiddenAccuracy }) => hiddenAccuracy ?? [])),
  };
}

const NO_INTERVAL = { low: null, high: null, margin: null };

export function poolScores(scores: TraceScore[]) {
  const messages = sum(scores.map((score) => score.messages));
  const predictions = scores.flatMap(({ predictedRight }) => predictedRight ?? []);
  const rights = scores.flatMap(({ right }) => right ?? []);
  const actual = messages > 0 && rights.length > 0 ? sum(rights) / messages : null;
  return {
    traces: scores.length,
    messages,
    actual,
    predicted: messages > 0 && predictions.length > 0 ? sum(predictions) / messages : null,
    byActivity: messages > 0 ? sum(scores.map((score) => score.activityRight)) / messages : null,
    endsAt: scores[0]?.endsAt,
    ...(actual === null ? NO_INTERVAL : intervalAround(actual, scores, messages)),
  };
}

/** The trace whose own success is nearest the pooled one, and the range of them all, if known. */
export function typicalOf(scores: TraceScore[]) {
  const pooled = poolScores(scores).actual ?? 0;
  const scored = scores.filter(({ messages }) => messages > 0);
  const shares = scored.map(({ right, messages }) => (right ?? 0) / messages);
  const gaps = shares.map((share) => Math.abs(share - pooled));
  const at = gaps.indexOf(Math.min(...gaps));
  if (at < 0) return undefined;
  const { shownBy, right } = scored[at];
  if (right === null) return { ...shownBy, actual: null, lowest: null, highest: null };
  return {
    ...shownBy,
    actual: shares[at],
    lowest: Math.min(...shares),
    highest: Math.max(...shares),
  };
}

/** Messages of one trace succeed or fail together, so the spread between traces counts too. */
function intervalAround(actual: number, scores: TraceScore[], messages: number) {
  const squares = sum(scores.map((score) => ((score.right ?? 0) - actual * score.messages) ** 2));
  const traces = scores.length;
  const between = traces > 1 ? Math.sqrt((squares * traces) / (traces - 1)) / messages : 0;
  const overMessages = shareInterval(actual, messages);
  const low = Math.max(0, Math.min(overMessages[0], actual - 1.96 * between));
  const high = Math.min(1, Math.max(overMessages[1], actual + 1.96 * between));
  return { low, high, margin: Math.max(1.96 * between, marginAround(actual, overMessages)) };
}

/** Each bin's label and upper end, in multiples of the mean betweenness. */
export const CENTRALITY_BINS = [
  { label: '0', upTo: 0 },
  { label: 'to ¼', upTo: 0.25 },
  { label: 'to ½', upTo: 0.5 },
  { label: 'to 1', upTo: 1 },
  { label: 'to 2', upTo: 2 },
  { label: 'to 4', upTo: 4 },
  { label: 'to 8', upTo: 8 },
  { label: 'more', upTo: Infinity },
];

export function centralityShares(scores: Float64Array): number[] {
  const average = sum(scores) / scores.length || 1;
  const counts = CENTRALITY_BINS.map(() => 0);
  for (const score of scores) {
    counts[CENTRALITY_BINS.findIndex(({ upTo }) => score <= upTo * average)]++;
  }
  return counts.map((count) => count / Math.max(1, scores.length));
}
