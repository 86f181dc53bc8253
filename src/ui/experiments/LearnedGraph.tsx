import { useEffect, useMemo, useState } from 'react';
import { messageOf } from '../../engine/errors';
import { formatCount } from '../../engine/format';
import type { Positions, Topology } from '../../engine/graph/topology';
import { PROBING_PARAMETERS, type ProbingSettings } from '../../engine/probing/parameters';
import type { Setup } from '../../engine/sweeps/setup';
import type { ResultOf } from '../../workers/pool';
import { prepareProbes } from '../../workers/sweepRepeats';
import { Note, ParameterField } from '../controls';
import { GraphCanvas } from '../graph/GraphCanvas';
import type { Arcs, Path } from '../graph/scene';
import { layOut } from '../network/layOut';
import { pool } from '../state/pool';
import styles from './experiments.module.css';
import { networkOpener } from './sweepNetworks';

interface Picture {
  setup: Setup;
  topology: Topology;
  positions: Positions;
  edges: ResultOf<'sweeps.learnedEdges'>;
}

/** More mistakes than this of one kind would only hide each other. */
const MOST_DRAWN = 1000;
const KINDS = { right: 'learned', missed: 'missed', wrong: 'wrongly guessed' };

const layouts = new WeakMap<Topology, Positions>();

/** The first placement's guess at the privacy graph, over the true one. */
export function LearnedGraph({ setup: picked }: { setup: Setup }) {
  // The controls start from the picked point, and go back to it when another is picked.
  const [tried, setTried] = useState({ from: picked, setup: picked });
  const setup = tried.from === picked ? tried.setup : picked;
  const change = (values: Partial<ProbingSettings>) =>
    setTried({ from: picked, setup: { ...setup, extras: { ...setup.extras, ...values } } });
  const [picture, setPicture] = useState<Picture | null>(null);
  const [fault, setFault] = useState<{ setup: Setup; message: string } | null>(null);
  useEffect(() => {
    const drawing = new AbortController();
    drawPicture(setup, drawing.signal).then(
      (drawn) => drawing.signal.aborted || setPicture(drawn),
      (error) => drawing.signal.aborted || setFault({ setup, message: messageOf(error) }),
    );
    return () => drawing.abort();
  }, [setup]);
  const paths = useMemo(
    () =>
      picture && [
        ...pathsOf(picture.edges.missed, { tone: 'warning', dashed: true }),
        ...pathsOf(picture.edges.wrong, { tone: 'danger' }),
      ],
    [picture],
  );
  const isCurrent = picture?.setup === setup;
  return (
    <section aria-label="Learned against true edges" className={`${styles.card} ${styles.learned}`}>
      <div>
        <h2>Learned against true edges</h2>
        <ParameterField
          parameter={{ ...PROBING_PARAMETERS.probes, label: 'Probes drawn' }}
          value={setup.extras.probes}
          onChange={(probes) => change({ probes })}
        />
        <ParameterField
          parameter={{ ...PROBING_PARAMETERS.refinement, label: 'Refined by' }}
          value={setup.extras.refinement}
          onChange={(refinement) => change({ refinement })}
        />
        <ul aria-label="Edges" aria-busy={!isCurrent}>
          {(Object.keys(KINDS) as (keyof typeof KINDS)[]).map((kind) => (
            <li key={kind} data-kind={kind}>
              <strong>{picture ? formatCount(picture.edges[kind].source.length) : '…'}</strong>{' '}
              {KINDS[kind]}
            </li>
          ))}
        </ul>
        <Note>
          The first placement, with up to {formatCount(MOST_DRAWN)} mistakes of each kind. Zoom in
          to follow single edges.
        </Note>
        {fault?.setup === setup && <Note tone="error">{fault.message}</Note>}
      </div>
      <div className={styles.stage} aria-busy={!isCurrent}>
        {picture && paths && (
          <GraphCanvas
            label="The privacy graph as learned"
            topology={picture.topology}
            positions={picture.positions}
            adversaries={picture.edges.adversaries}
            privacyGraph={picture.edges.right}
            paths={paths}
          />
        )}
      </div>
    </section>
  );
}

async function drawPicture(setup: Setup, signal: AbortSignal): Promise<Picture> {
  const loaded = await networkOpener(false)(setup.network, setup.settings.seed, { signal });
  const { topology } = loaded;
  const positions =
    loaded.positions ?? layouts.get(topology) ?? (await layOut(topology, { signal }));
  layouts.set(topology, positions);
  const input = await prepareProbes(pool, topology, setup, signal);
  const edges = await pool.run('sweeps.learnedEdges', topology, input, { signal });
  return { setup, topology, positions, edges };
}

function pathsOf({ source, target }: Arcs, style: Omit<Path, 'nodes'>): Path[] {
  return Array.from(source.subarray(0, MOST_DRAWN), (from, arc) => ({
    nodes: [from, target[arc]],
    strength: 0,
    ...style,
  }));
}
