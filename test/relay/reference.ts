// Relay rules read straight from their definition, with every state spelt out. No engine code.

/** Arcs are [tail, head] and never run both ways. `successors` lists each node's own. */
export function worldOf({ nodes, arcs, file, spies, successors = [] as number[][] }) {
  const all = Array.from({ length: nodes }, (_, node) => node);
  const outbound = all.map((node) => arcs.filter(([a]) => a === node).map(([, b]) => b));
  const inbound = all.map((node) => arcs.filter(([, b]) => b === node).map(([a]) => a));

  /** Each hop that the holder may make, with its chance. The rest is a broadcast. */
  function hops({ node, previous, phase }) {
    const kinds = {
      self: previous === null,
      outbound: outbound[node].includes(previous),
      inbound: inbound[node].includes(previous),
    };
    const rule = file.rules.find(
      (one) => (!one.from || kinds[one.from]) && (!one.phase || one.phase === phase),
    );
    const stated = ({ chance = 0 }) => file.parameters?.[chance]?.default ?? chance;
    const rest = 1 - (rule?.moves ?? []).reduce((total, move) => total + stated(move), 0);
    return (rule?.moves ?? []).flatMap((move) => {
      const choices = {
        outbound: outbound[node],
        inbound: inbound[node],
        peer: [...outbound[node], ...inbound[node]],
        successor: successors[node],
        anyone: all.filter((other) => other !== node),
        broadcast: [],
      }[move.to].filter((other) => move.back !== false || other !== previous);
      const chance = (move.chance === undefined ? rest : stated(move)) / choices.length;
      const next = (to) => ({ node: to, previous: node, phase: move.phase ?? phase, chance });
      return chance > 0 ? choices.map(next) : [];
    });
  }
  const seenAs = ({ node, previous, phase }) => [previous, node, file.visible ? phase : ''].join();
  const startOf = (node) => ({ node, previous: null, phase: 'start' });
  const keyOf = ({ node, previous, phase }) => [node, previous, phase].join();
  const add = (sums, key, amount) => sums.set(key, (sums.get(key) ?? 0) + amount);
  const known = new Map();
  const hopsOnce = (key, state) =>
    known.get(key) ??
    known
      .set(
        key,
        hops(state).map((hop) => [keyOf(hop), hop]),
      )
      .get(key);

  return {
    /** Pushes the sender's chance forward. `left` is what is still travelling at the end. */
    follow(sender, mostHops = 400) {
      const seen = new Map();
      const states = new Map([['first', startOf(sender)]]);
      known.delete('first');
      let now = new Map([['first', 1]]);
      let left = 1;
      for (let count = 0; count < mostHops && (left > 1e-13 || count < 40); count++) {
        const next = new Map();
        for (const [key, chance] of now) {
          for (const [nextKey, hop] of hopsOnce(key, states.get(key))) {
            states.set(nextKey, hop);
            if (spies.includes(hop.node)) add(seen, seenAs(hop), chance * hop.chance);
            else add(next, nextKey, chance * hop.chance);
          }
        }
        now = next;
        left = [...now.values()].reduce((a, b) => a + b, 0);
      }
      return { seen, left };
    },
    /** Every way of at most so many hops to an adversary: its observation and nodes, and its chance. */
    list(sender, mostHops) {
      const found = new Map();
      const walk = (state, path, chance) => {
        if (spies.includes(state.node)) add(found, `${seenAs(state)} ${path}`, chance);
        else if (path.length <= mostHops) {
          for (const hop of hops(state)) walk(hop, [...path, hop.node], chance * hop.chance);
        }
      };
      walk(startOf(sender), [sender], 1);
      return found;
    },
    /** One transaction, by lot: its observation, or else its last holder. */
    simulate(sender, random, mostHops = 2000) {
      let state = startOf(sender);
      for (let count = 0; count < mostHops; count++) {
        let lot = random();
        const hop = hopsOnce(keyOf(state), state).find(([, { chance }]) => {
          lot -= chance;
          return lot < 0;
        })?.[1];
        if (!hop) return { last: state.node };
        if (spies.includes(hop.node)) return { seen: seenAs(hop), last: hop.node };
        state = hop;
      }
      return {};
    },
  };
}
