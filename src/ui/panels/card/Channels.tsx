import { useState } from 'react';
import { soughtRole } from '../../../engine/analysis/settingsInUse';
import { sum } from '../../../engine/arrays';
import type { Channel, Peer, Side } from '../../../engine/explain/peers';
import { counted, formatCount, formatShare } from '../../../engine/format';
import { nodeNames, searchNodes } from '../../../engine/graph/nodeNames';
import { hasFeePolicies, type Topology } from '../../../engine/graph/topology';
import { formatValue } from '../../../engine/nodes/columns';
import { hasChannels } from '../../../engine/nodes/facts';
import { REASONS } from '../../../report/results/networkOverview';
import { Swatch } from '../../kit/canvas/Swatch';
import { Button, Note, SearchInput } from '../../kit/controls';
import { useScenario } from '../../workspace/workspace';
import styles from './card.module.css';
import { useSurroundings } from './useSurroundings';

/** A hub has thousands of channels, so they come a page at a time. */
const PAGE = 25;

interface ChannelsProps {
  topology: Topology;
  node: number;
  adversaries: string[];
  onInspect(id: string): void;
}

export function Channels({ topology, node, adversaries, onInspect }: ChannelsProps) {
  const { peers, flow, isStale, error, transactions } = useSurroundings(topology, node);
  const isPaid = useScenario(({ settings }) => soughtRole(settings) === 'recipient');
  const [search, setSearch] = useState('');
  const [limit, setLimit] = useState(PAGE);
  if (!peers) return error ? <Note tone="error">{error}</Note> : <Note>Reading its edges…</Note>;

  const matching = search.trim() ? new Set(searchNodes(topology, search)) : null;
  const found = peers.filter((peer) => matching?.has(topology.ids[peer.node]) ?? true);
  const channels = sum(peers.map((peer) => peer.channels.length));
  const usable = peers.flatMap((peer) => peer.channels).filter(isUsable).length;
  const noun = hasChannels(topology) ? 'channel' : 'edge';
  const estimate = flow?.draws ? `, estimated from ${formatCount(flow.draws)} draws` : '';
  return (
    <div className={styles.channels}>
      <h3>
        {counted(channels, noun)}
        {usable < channels && <small>, {formatCount(usable)} usable</small>}
      </h3>
      {error && <Note tone="error">{error}</Note>}
      {peers.length > PAGE && (
        <SearchInput
          aria-label="Find a peer"
          placeholder="Find a peer"
          value={search}
          onChange={(event) => setSearch(event.target.value)}
        />
      )}
      {found.length > 0 && (
        <table aria-label="Channels">
          <thead>
            <tr>
              <th scope="col">Peer</th>
              <th scope="col">Out</th>
              <th scope="col">In</th>
            </tr>
          </thead>
          {found.slice(0, limit).map((peer) => (
            <tbody key={peer.node}>
              <tr>
                <th scope="rowgroup" colSpan={3}>
                  <div className={styles.peer}>
                    <button type="button" onClick={() => onInspect(topology.ids[peer.node])}>
                      <Swatch kind={kindOf(peer, adversaries.includes(topology.ids[peer.node]))} />
                      <bdi>{nodeNames(topology)[peer.node]}</bdi>
                    </button>
                    {adversaries.includes(topology.ids[peer.node]) && <small>adversary</small>}
                    {flow && peer.isUsable && (
                      <span data-stale={isStale}>
                        {flow.draws ? '≈' : ''}
                        {formatShare(peer.share)}
                      </span>
                    )}
                  </div>
                </th>
              </tr>
              {peer.channels.map(({ outward, inward, capacitySat }) => (
                <tr key={(outward ?? inward)?.edge}>
                  <td>{formatValue({ format: 'sat' }, capacitySat)}</td>
                  <Terms topology={topology} side={outward} />
                  <Terms topology={topology} side={inward} />
                </tr>
              ))}
            </tbody>
          ))}
        </table>
      )}
      {matching && found.length === 0 && <Note>No peer matches.</Note>}
      {found.length > limit && (
        <Button onClick={() => setLimit(4 * limit)}>
          Show more of the {formatCount(found.length)} peers
        </Button>
      )}
      {found.length > 0 && (
        <Note>
          A share is of the {transactions} that {isPaid ? 'reach it' : 'it sends'}, by the peer that
          they {isPaid ? 'arrive from' : 'leave by'}
          {estimate}
          {adversaries.includes(topology.ids[node]) && ', were it honest'}.
          {hasFeePolicies(topology) && ' Out is what it charges, and In what the peer does.'}
        </Note>
      )}
    </div>
  );
}

const isUsable = ({ outward, inward }: Channel) =>
  outward?.obstacle === null || inward?.obstacle === null;

function kindOf(peer: Peer, isAdversary: boolean) {
  if (isAdversary) return 'adversary';
  return peer.isUsable ? 'honest' : 'idle';
}

/** One direction's fee and timelock, and why it is unusable if it is. */
function Terms({ topology, side }: { topology: Topology; side: Side | null }) {
  if (!side) return <td>None this way</td>;
  const { baseFeeMsat, feePpm, timelockBlocks, weight } = topology.fields;
  const spell = (column: Float64Array | undefined, words: (value: number) => string) =>
    column && !Number.isNaN(column[side.edge]) ? [words(column[side.edge])] : [];
  const fee = [
    ...spell(baseFeeMsat, (msat) => `${formatCount(msat)}\u00a0msat`),
    ...spell(feePpm, (ppm) => `${formatCount(ppm)}\u00a0ppm`),
  ];
  const lines = [
    ...(fee.length > 0 ? [fee.join(' + ')] : []),
    ...spell(timelockBlocks, (blocks) => counted(blocks, 'block')),
    ...spell(weight, (value) => `Weight ${formatValue({ format: 'number' }, value)}`),
  ];
  return (
    <td>
      {lines.map((line) => (
        <div key={line}>{line}</div>
      ))}
      {side.obstacle ? <strong>{REASONS[side.obstacle]}</strong> : lines.length === 0 && 'Usable'}
    </td>
  );
}
