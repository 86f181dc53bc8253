import { InputError } from '../../engine/errors';
import type { Suggestion } from '../../engine/questions/channels';
import {
  type LinkedResult,
  type LinkedSettings,
  summarizeTrials,
  type Trial,
} from '../../engine/questions/linked';
import { type NodeReport, NodeTally } from '../../engine/questions/nodeReport';
import { schemeOf } from '../../engine/schemes/registry';
import { beginStage, type JobControl, type JobProgress, sideBySide } from '../job';
import type { Pool } from '../pool/pool';
import { type Inspection, measureExposure, preparePass } from './inspect';

export async function reportOnNode(
  pool: Pool,
  inspection: Inspection,
  node: string,
  control: JobControl = {},
): Promise<NodeReport<string>> {
  const { topology, setup, options, topologyNode, parts } = await preparePass(
    pool,
    inspection,
    control,
  );
  const report = beginStage('Following its transactions', control, 'node');
  const tally = new NodeTally(topologyNode.length);
  await pool.inOrder(
    parts,
    (part) => pool.run('questions.nodePart', topology, { ...setup, node, part }, options),
    (sums, part) => {
      tally.merge(sums);
      report((part + 1) / parts);
    },
  );
  const subject = topologyNode.indexOf(topology.ids.indexOf(node));
  return tally.report(subject, (other) => topology.ids[topologyNode[other]]);
}

export interface SuggestionProgress extends JobProgress {
  /** Absent until there are candidates. */
  suggestions?: Suggestion[];
}

/** Each trial holds all routes of its own network, so large ones take turns. */
const TRIALS_BUDGET_BYTES = 6e8;

/**
 * Tries a new channel to each of `count` likely peers, and ranks them by the suspicion left.
 * Trials are long, so they can be given a pool of their own and leave `pool` free for clicks.
 */
export async function suggestChannels(
  pool: Pool,
  inspection: Inspection,
  { node, count, trialPool = pool }: { node: string; count: number; trialPool?: Pool },
  { signal, onProgress }: JobControl<SuggestionProgress> = {},
): Promise<Suggestion[]> {
  if (!schemeOf(inspection.settings).capabilities.sourceRouted) {
    throw new InputError(
      'Channels can be suggested for Lightning only, since other schemes pick their relays at random.',
    );
  }
  const { topology, setup, options, topologyNode } = await preparePass(pool, inspection, {
    signal,
    onProgress,
  });
  const { intercepted, meanBits } = await measureExposure(pool, inspection, { signal, onProgress });
  const ceilingBits = Math.log2(topologyNode.length);
  const hiddenBits = Float64Array.from(
    topologyNode,
    (row) => intercepted[row] * (meanBits[row] || 0) + (1 - intercepted[row]) * ceilingBits,
  );
  const [candidates, tables] = await Promise.all([
    pool.run('questions.candidates', topology, { ...setup, node, hiddenBits, count }, options),
    pool.run('analysis.describeTables', topology, setup.settings, options),
  ]);

  const suggestions = candidates.map((candidate): Suggestion => ({ ...candidate, report: null }));
  const ranked = () =>
    suggestions.toSorted((a, b) => (a.report?.suspicion ?? 2) - (b.report?.suspicion ?? 2));
  const showTrials = (done: number) =>
    onProgress?.({ stage: 'channels', doing: 'Trying channels', done, suggestions: ranked() });
  const advance = sideBySide(candidates.length, showTrials);
  const workerLimit = Math.max(1, Math.floor(TRIALS_BUDGET_BYTES / (tables?.bytes ?? 1)));
  showTrials(0);
  await Promise.all(
    candidates.map(async (candidate, i) => {
      const input = { ...setup, node, peer: candidate.peer };
      const report = await trialPool.run('questions.tryChannel', topology, input, {
        signal,
        workerLimit,
        interrupt: true,
        onProgress: (done) => advance(i, done),
      });
      suggestions[i] = { ...candidate, report };
      advance(i, 1);
    }),
  );
  return ranked();
}

export interface LinkedProgress extends JobProgress {
  /** Absent until there are trials. */
  estimate?: () => LinkedResult;
}

const TRIALS_PER_BATCH = 10;

/** Entropy against the number of linked transactions. `steps` is empty when there is nothing to link. */
export async function linkTransactions(
  pool: Pool,
  inspection: Inspection,
  { node, ...linked }: LinkedSettings & { node?: string },
  { signal, onProgress }: JobControl<LinkedProgress> = {},
): Promise<LinkedResult> {
  const { topology, setup, options, topologyNode } = await preparePass(pool, inspection, {
    signal,
    onProgress,
  });
  const { intercepted } = await measureExposure(pool, inspection, { signal, onProgress });
  const seenShare = Float64Array.from(topologyNode, (row) => intercepted[row] || 0);
  const trials: Trial[] = [];
  let isSimulated = false;
  const estimate = (): LinkedResult => ({
    ...(node !== undefined && { node }),
    ...summarizeTrials(trials),
    ...(isSimulated && { lowerBound: true }),
  });
  const runBatch = async (batch: number) => {
    const from = batch * TRIALS_PER_BATCH;
    const to = Math.min(linked.trials, from + TRIALS_PER_BATCH);
    const input = { ...setup, linked, node, seenShare, from, to };
    for (;;) {
      const step = await pool.run('questions.linkedTrials', topology, input, options);
      if ('result' in step) return step.result;
      if (batch === 0)
        onProgress?.({ stage: 'learning', doing: 'Learning likelihoods', done: step.done });
    }
  };
  await pool.inOrder(Math.ceil(linked.trials / TRIALS_PER_BATCH), runBatch, (batch) => {
    trials.push(...batch.trials);
    isSimulated = batch.isSimulated;
    if (trials.length <= TRIALS_PER_BATCH) beginStage('Simulating', { onProgress }, 'trials');
    onProgress?.({
      stage: 'trials',
      doing: 'Simulating',
      done: trials.length / linked.trials,
      estimate,
    });
  });
  return estimate();
}
