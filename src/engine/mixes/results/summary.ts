import { indices } from '../../arrays';
import { guessByActivity } from '../baselines/activity';
import type { Contacts, Disclosure, Posterior } from '../disclosure';
import type { Evidence } from '../evidence';
import { cheapestMatching, type Row } from '../links/assignment';
import { Counter } from '../links/roundCounts';
import { outputsTo, type Problem } from '../problem';
import { entropyOf, scoredPositions, scoresOf } from './scores';

/** Bounds on what crosses to the page. */
const SUSPECT_PLACES = 400_000;
const MIN_WIDTH = 4;
const MAX_CONTACTS = 50_000;
const MIN_MESSAGES = 0.01;
/** Below this a suspect adds under 0.00002 bit, and is not listed. */
const NEGLIGIBLE = 1e-6;
/** The most that is stated of what the trace leaves open, lest rounding pass it off as certain. */
const NEARLY_SURE = 1 - 1e-7;

/** The target's messages, or all that were observed. */
export function scoredOutputs({ target, inbox, traced }: Problem): Int32Array {
  return target < 0 ? traced : outputsTo(inbox, target);
}

/** A baseline's result, from the input that it guesses for each traced output. */
export function summariseGuesses(problem: Problem, inputs: Int32Array): Disclosure {
  const guesses = inputs.map((input) => problem.trace.sender[input]);
  const findings = { method: 'baseline', assumedContacts: null, nothingToFind: false } as const;
  return { ...findings, allowances: [], ...sharedParts(problem, guesses, null), posterior: null };
}

function sharedParts(problem: Problem, guesses: Int32Array, posterior: Posterior | null) {
  const { trace, traced, target, settings, rounds } = problem;
  const guessed = { outputs: traced.slice(), guesses, byActivity: guessByActivity(problem) };
  const scores = scoresOf(trace, { ...guessed, posterior }, target);
  return {
    attack: settings.attack,
    observedRounds: rounds,
    ...guessed,
    ...scores,
    agreement: null,
  };
}

export function summarise(
  problem: Problem,
  evidence: Evidence,
): Disclosure & { posterior: Posterior } {
  const { trace, traced, target, inbox, sent } = problem;
  const room = Math.max(MIN_WIDTH, Math.floor(SUSPECT_PLACES / Math.max(1, traced.length)));
  const width = Math.min(sent.length, room);
  const suspects = {
    width,
    sender: new Int32Array(traced.length * width).fill(-1),
    probability: new Float32Array(traced.length * width),
  };
  const guesses = new Int32Array(traced.length);
  const probability = new Float64Array(traced.length);
  const entropyBits = new Float64Array(traced.length);
  const shares = new Counter(sent.length);
  const pairs = new PairTally(sent.length);
  const isRedBlue = problem.settings.attack === 'red-blue';

  for (let receiver = 0; receiver < trace.receiverIds.length; receiver++) {
    if (isRedBlue && receiver !== target) continue;
    outputsTo(inbox, receiver).forEach((output, nth) => {
      const position = isRedBlue ? nth : output;
      addBySender(evidence.linksOf(output), trace.sender, shares);
      const guess = shares.largest();
      if (shares.totals[guess] > NEARLY_SURE)
        shares.totals[guess] = isOnlySender(problem, output, guess) ? 1 : NEARLY_SURE;
      guesses[position] = guess;
      probability[position] = shares.totals[guess];
      entropyBits[position] = bitsIn(shares);
      listLikeliest(shares, suspects, position * width);
      pairs.addMessage(shares);
      shares.clear();
    });
    pairs.finishReceiver(receiver, evidence);
  }
  const posterior: Posterior = {
    probability,
    entropyBits,
    entropy: entropyOf(entropyBits, scoredPositions(trace, { outputs: traced }, target)),
    suspects,
    contacts: pairs.strongest(),
    sent,
    prior: evidence.prior,
    matching: null,
  };
  const { method, assumedContacts, nothingToFind, allowances } = evidence;
  return {
    method,
    assumedContacts,
    nothingToFind,
    allowances,
    ...sharedParts(problem, guesses, posterior),
    posterior,
  };
}

function addBySender({ input, value, count }: Row, sender: Int32Array, shares: Counter): void {
  for (let k = 0; k < count; k++) if (value[k] > NEGLIGIBLE) shares.add(sender[input[k]], value[k]);
}

function isOnlySender({ trace, graph }: Problem, output: number, sender: number): boolean {
  const { input, count } = graph.candidates(output);
  for (let k = 0; k < count; k++) if (trace.sender[input[k]] !== sender) return false;
  return true;
}

function bitsIn({ who, totals, size }: Counter): number {
  let nats = 0;
  for (let k = 0; k < size; k++) nats -= totals[who[k]] * Math.log(totals[who[k]]);
  return size > 1 ? Math.max(0, nats / Math.LN2) : 0;
}

function listLikeliest(shares: Counter, suspects: Posterior['suspects'], first: number): void {
  const { sender, probability } = suspects;
  let last = first - 1;
  for (let k = 0; k < shares.size; k++) {
    const share = shares.totals[shares.who[k]];
    if (last < first + suspects.width - 1) last++;
    else if (share <= probability[last]) continue;
    let place = last;
    for (; place > first && probability[place - 1] < share; place--) {
      probability[place] = probability[place - 1];
      sender[place] = sender[place - 1];
    }
    probability[place] = share;
    sender[place] = shares.who[k];
  }
}

/** Expected messages from each sender to one receiver at a time. */
class PairTally {
  private readonly messages: Counter;
  private readonly squares: Float64Array;
  private readonly columns: Record<keyof Contacts, number[]> = {
    sender: [],
    receiver: [],
    probability: [],
    messages: [],
    variance: [],
  };
  /** Rises as weaker pairs are dropped. */
  private threshold = MIN_MESSAGES;
  private nextCutAt = MAX_CONTACTS;

  constructor(senders: number) {
    this.messages = new Counter(senders);
    this.squares = new Float64Array(senders);
  }

  addMessage({ who, totals, size }: Counter): void {
    for (let k = 0; k < size; k++) {
      const share = totals[who[k]];
      this.messages.add(who[k], share);
      this.squares[who[k]] += share * share;
    }
  }

  finishReceiver(receiver: number, evidence: Evidence): void {
    const { messages, squares, columns } = this;
    const contactOf = evidence.contactOf(receiver);
    for (let k = 0; k < messages.size; k++) {
      const sender = messages.who[k];
      const expected = messages.totals[sender];
      const contact = expected >= this.threshold ? contactOf(sender) : null;
      if (contact && expected * contact.asContact >= this.threshold) {
        const { probability, asContact, variance } = contact;
        // Without samples, a contact's messages are taken to be independent.
        const independent =
          (expected * asContact - (squares[sender] * asContact ** 2) / probability) / probability;
        columns.sender.push(sender);
        columns.receiver.push(receiver);
        columns.probability.push(Math.min(NEARLY_SURE, probability));
        columns.messages.push(expected * asContact);
        columns.variance.push(Math.max(0, variance ?? independent) || 0);
      }
      squares[sender] = 0;
    }
    messages.clear();
    if (columns.messages.length > this.nextCutAt) {
      this.nextCutAt = columns.messages.length + MAX_CONTACTS;
      this.threshold = new Float64Array(columns.messages).sort().at(-MAX_CONTACTS) ?? 0;
    }
  }

  strongest(): Contacts {
    const { sender, receiver, probability, messages, variance } = this.columns;
    const order = indices(messages.length)
      .filter((pair) => messages[pair] >= this.threshold)
      .sort((a, b) => messages[b] - messages[a])
      .subarray(0, MAX_CONTACTS);
    const doubles = (column: number[]) => new Float64Array(order).map((pair) => column[pair]);
    return {
      sender: order.map((pair) => sender[pair]),
      receiver: order.map((pair) => receiver[pair]),
      probability: doubles(probability),
      messages: doubles(messages),
      variance: doubles(variance),
    };
  }
}

/**
 * The whole matching with the most senders expected right, going by the listed suspects. Returns
 * the input of every output; those not traced take what is left.
 */
export function bestMatching({ trace, graph, traced }: Problem, { suspects }: Posterior) {
  const { width, sender, probability } = suspects;
  const messages = trace.sender.length;
  const position = new Int32Array(messages).fill(-1);
  for (let k = 0; k < traced.length; k++) position[traced[k]] = k;
  const shareOf = new Float32Array(trace.senderIds.length);
  return cheapestMatching(messages, messages, (output) => {
    const row = graph.candidates(output);
    const first = position[output] * width;
    let end = first;
    for (; first >= 0 && end < first + width && sender[end] >= 0; end++) {
      shareOf[sender[end]] = probability[end];
    }
    for (let k = 0; k < row.count; k++) row.value[k] = -shareOf[trace.sender[row.input[k]]];
    for (let place = first; place < end; place++) shareOf[sender[place]] = 0;
    return row;
  });
}
