import { sum } from '../../arrays';
import { InputError } from '../../errors';
import { counted, formatCount } from '../../format';
import { checkMessageCount, describeSides, type Edge, MAX_SPANS, type Round } from './buildTrace';
import { type Flow, PoolWeights } from './poolWeights';

/** A round's messages are followed until each is at most this likely to be still inside. */
const UNLIKELY = 1e-3;
/** What every attack takes. A few rows can imply far more, which would take minutes to check. */
const MAX_LINKS = 2e8;

const FILL_IN = 'If a cell is missing, fill it in.';

/**
 * The flows of a log in which messages stay inside, or null if each round has as many senders as
 * receivers. A pool starts and ends empty, so one missing cell never passes for it. Two can, so
 * the counts must be beyond such slips, or else `isBorneOut` by the log's true senders.
 */
export function poolFlowsOf(rounds: Round[], isBorneOut: () => boolean): Flow[] | null {
  let held = 0;
  const flows = rounds.map(({ senders, receivers }): Flow => {
    held += senders.length - receivers.length;
    return { arriving: senders.length, leaving: receivers.length, held };
  });
  const firstUneven = flows.findIndex((flow) => flow.held !== 0);
  if (firstUneven < 0) return null;
  const refusal = (t: number, advice: string) =>
    new InputError(`${describeSides(rounds[t], t)} ${FILL_IN} ${advice}`);

  const overdrawn = flows.findIndex((flow) => flow.held < 0);
  if (overdrawn >= 0) {
    throw refusal(
      overdrawn,
      'If this is a pool mix, more messages have left it by then than came in: start the log when the pool is empty.',
    );
  }
  const holding = flows.filter((flow) => flow.held > 0);
  const isPlainlyPool = 2 * holding.length >= flows.length && holding.some((flow) => flow.held > 1);
  if (held > 0) {
    const t = flows.findLastIndex((flow) => flow.held === 0) + 1;
    const unfinished = `ends with ${counted(held, 'message')} inside: add a last round with a row for each, which has a receiver and no sender.`;
    if (!isPlainlyPool) throw refusal(t, `If this is a pool mix, it ${unfinished}`);
    throw new InputError(
      `This looks like the log of a pool mix that ${unfinished} If it is no pool, cells are missing: ${describeSides(rounds[t], t)}`,
    );
  }
  if (isPlainlyPool || isBorneOut()) return flows;
  throw refusal(
    firstUneven,
    'Too few messages stay inside to tell a pool mix from missing cells. If it is one, give every true_sender, or describe it in JSON with "edges".',
  );
}

/** The edges into each round, for a pool that picks at random among the messages inside. */
export function poolEdgesOf(flows: Flow[]): Edge[][] {
  checkMessageCount(sum(flows.map(({ arriving }) => arriving)));
  const oldest = oldestInside(flows);
  checkSize(flows, oldest);
  const weights = new PoolWeights();
  return flows.map((flow, t) => weights.edgesInto(t, flow, (round) => round < oldest[t]));
}

/** For each round, the earliest one whose messages may still be inside after it. */
function oldestInside(flows: Flow[]): number[] {
  // Minus the logarithm of the chance to stay through all the rounds before.
  const decay = new Float64Array(flows.length + 1);
  let oldest = 0;
  return flows.map(({ leaving, held }, t) => {
    if (held === 0) oldest = t + 1;
    else decay[t + 1] = decay[t] + Math.log1p(leaving / held);
    for (; oldest <= t; oldest++) {
      // Below one in `inside`, so many have left that all could be gone: a matching always exists.
      const inside = flows[oldest].held + flows[oldest].leaving;
      if (Math.exp(decay[oldest] - decay[t + 1]) >= Math.min(UNLIKELY, 0.5 / inside)) break;
    }
    return oldest;
  });
}

function checkSize(flows: Flow[], oldest: number[]): void {
  let [first, sources, candidates, spans, links] = [0, 0, 0, 0, 0];
  flows.forEach(({ arriving, leaving }, t) => {
    sources += Math.sign(arriving);
    candidates += arriving;
    spans += sources * Math.max(1, leaving);
    links += candidates * leaving;
    for (; first < oldest[t]; first++) {
      sources -= Math.sign(flows[first].arriving);
      candidates -= flows[first].arriving;
    }
  });
  if (spans <= MAX_SPANS && links <= MAX_LINKS) return;
  const [limit, size] =
    links > MAX_LINKS
      ? [`${formatCount(MAX_LINKS)} possible links`, links]
      : [`${formatCount(MAX_SPANS)} edges`, spans];
  throw new InputError(
    `A pool mix's log can have ${limit} between inputs and outputs, and this one has ${formatCount(size)}. Use fewer or smaller rounds.`,
  );
}
