import { ADDRESSES, TopologyBuilder } from '../../src/engine/graph/topology';
import { usableGraph } from '../../src/engine/graph/usableGraph';
import { nodeColumns } from '../../src/engine/nodes/columns';
import { factsOf } from '../../src/engine/nodes/facts';

const NODES = [
  ['a', 'LNBiG [Hub-1]', '35.1.2.3:9735 abc.onion:9735', 'DE', 1],
  ['b', 'lnbig [Hub-2]', '35.200.0.1:9735', 'de', 2],
  ['c', 'Rock and Roll', 'xyz.onion:9735', 'FR', 2.5],
  ['d', '=1+1', '[2001:db8::1]:9735 135.1.2.3:9735', 'a "*" \\ b', Number.NaN],
  ['e', '', '', '', 0],
  ['idle', 'LNBiG [Gone]', '35.9.9.9:9735', 'DE', 1],
];

/** a has channels to b (two), c and d, and d to e. The channel of `idle` is disabled. */
export function smallSnapshot() {
  const builder = new TopologyBuilder();
  for (const [id, alias, addresses, country, score] of NODES) {
    const node = builder.node(id, alias);
    builder.setText(node, ADDRESSES, addresses);
    builder.setText(node, 'country', country);
    builder.setAttribute(node, 'score', score);
    builder.setAttribute(node, 'degree', 7);
  }
  const channel = (from, to, capacitySat, [there, back] = [false, false]) => {
    builder.edge(builder.node(from), builder.node(to), { capacitySat, disabled: there });
    builder.edge(builder.node(to), builder.node(from), { capacitySat, disabled: back });
  };
  channel('a', 'b', 1e6);
  channel('b', 'a', 1e6);
  channel('a', 'c', 5e5, [true, false]);
  channel('a', 'd', 1e5);
  channel('d', 'e', 2e8);
  channel('a', 'idle', 9e8, [true, true]);
  return builder.build().topology;
}

export function columnsOf(topology, figures = {}) {
  return nodeColumns({
    topology,
    facts: factsOf(usableGraph(topology, 1)),
    figures,
    adversaries: ['a'],
  });
}
