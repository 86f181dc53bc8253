import { createRandom } from '../../src/engine/random';

/**
 * One flood, told forwards: who first tells an adversary, and which one. Each pair is a connection
 * that its first node opened.
 */
export function slowFlood(pairs, isAdversary, start, random) {
  const wait = (mean) => -mean * Math.log(1 - random());
  const told = new Set();
  let pending = [{ at: 0, from: -1, to: start }];
  while (pending.length > 0) {
    const soonest = Math.min(...pending.map(({ at }) => at));
    const due = pending.filter(({ at }) => at === soonest);
    const spies = due.filter(({ to }) => isAdversary[to]);
    if (spies.length > 0) {
      const { from, to } = spies[Math.floor(random() * spies.length)];
      return `${from}>${to}`;
    }
    const { to: node } = due[0];
    told.add(node);
    const inbound = soonest + wait(5);
    for (const [opener, other] of pairs) {
      if (opener === node) pending.push({ at: soonest + wait(2), from: node, to: other });
      if (other === node) pending.push({ at: inbound, from: node, to: opener });
    }
    pending = pending.filter(({ to }) => !told.has(to));
  }
  return null;
}

/** Sends many transactions from each node, and applies Bayes' rule to the counts of what is seen. */
export function slowOverall(sent, observe, draws) {
  const random = createRandom(1, 'slow overall');
  const table = new Map();
  sent.forEach((weight, sender) => {
    for (let i = 0; weight > 0 && i < draws; i++) {
      const seen = observe(sender, random);
      if (!table.has(seen)) table.set(seen, new Array(sent.length).fill(0));
      table.get(seen)[sender] += weight;
    }
  });
  let [total, guessed, bits] = [0, 0, 0];
  for (const weights of table.values()) {
    const evidence = weights.reduce((a, b) => a + b);
    total += evidence;
    guessed += Math.max(...weights);
    for (const weight of weights) if (weight > 0) bits -= weight * Math.log2(weight / evidence);
  }
  return { bestGuess: guessed / total, entropyBits: bits / total };
}
