import { useEffect, useMemo, useState } from 'react';
import { messageOf } from '../../../engine/errors';
import { formatCount } from '../../../engine/format';
import type { Positions, Topology } from '../../../engine/graph/topology';
import { PROBING_PARAMETERS, type ProbingSettings } from '../../../engine/probing/parameters';
import type { Setup } from '../../../engine/sweeps/setup';
import { prepareProbes } from '../../../workers/jobs/sweepRepeats';
import type { ResultOf } from '../../../workers/pool/pool';
import { GraphCanvas } from '../../kit/canvas/GraphCanvas';
import type { Arcs, Path } from '../../kit/canvas/scene';
import { Note, optionsOf, ParameterField, Segmented } from '../../kit/controls';
import { pool } from '../../workspace/pool';
import { layOut } from '../../workspace/queries/layout';
import styles from './experiments.module.css';
import { networkOpener } from './sweepNetworks';

type View = 'close' | 'whole';
const VIEWS = optionsOf<View>({ close: 'Close-up', whole: 'Whole network' });

interface Picture {
  setup: Setup;
  view: View;
  topology: Topology;
  positions: Positions;
  edges: ResultOf<'sweeps.learnedEdges'>;
}

/** More mistakes than this of one kind would only hide each other. */
const MOST_DRAWN = 1000;
const KINDS = { right: 'learned', missed: 'missed', wrong: 'wrongly guessed' };

/** The first placement's guess at the privacy graph, over the true one. */
export function LearnedGraph({ setup: picked }: { setup: Setup }) {
  // The controls start from the picked point, and go back to it when another is picked.
  const [tried, setTried] = useState({ from: picked, setup: picked });
  const setup = tried.from === picked ? tried.setup : picked;
  const change = (values: Partial<ProbingSettings>) =>
    setTried({ from: picked, setup: { ...setup, extras: { ...setup.extras, ...values } } });
  const [view, setView] = useState<View>('close');
  const [picture, setPicture] = useState<Picture | null>(null);
  const [fault, setFault] = useState<{ setup: Setup; message: string } | null>(null);
  useEffect(() => {
    const drawing = new AbortController();
    drawPicture(setup, view, drawing.signal).then(
      (drawn) => drawing.signal.aborted || setPicture(drawn),
      (error) => drawing.signal.aborted || setFault({ setup, message: messageOf(error) }),
    );
    return () => drawing.abort();
  }, [setup, view]);
  const paths = useMemo(() => picture && pathsIn(picture), [picture]);
  const isCurrent = picture?.setup === setup && picture.view === view;
  return (
    <section aria-label="Learned against true edges" className={`${styles.card} ${styles.learned}`}>
      <div className={styles.learnedControls}>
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
        <Segmented label="View" value={view} options={VIEWS} onChange={setView} />
        <ul aria-label="Edges" data-view={view} aria-busy={!isCurrent}>
          {(Object.keys(KINDS) as (keyof typeof KINDS)[]).map((kind) => (
            <li key={kind} data-kind={kind}>
              <strong>{picture ? formatCount(picture.edges[kind].total) : '…'}</strong>{' '}
              {KINDS[kind]}
            </li>
          ))}
        </ul>
        <Note>
          The counts are for the whole network, in the first placement.{' '}
          {view === 'close'
            ? 'The close-up shows the first honest nodes, each among its neighbours. Grey edges were rightly ruled out, and diamonds are adversaries.'
            : `Up to ${formatCount(MOST_DRAWN)} mistakes of each kind are drawn.`}
        </Note>
        {fault?.setup === setup && <Note tone="error">{fault.message}</Note>}
      </div>
      <div className={styles.stage} aria-busy={!isCurrent}>
        {picture && paths && (
          <GraphCanvas
            label="The privacy graph as learned"
            topology={picture.topology}
            names={picture.view === 'whole' ? undefined : picture.topology.labels}
            positions={picture.positions}
            adversaries={picture.edges.adversaries}
            privacyGraph={picture.view === 'whole' ? picture.edges.right : null}
            paths={paths}
          />
        )}
      </div>
    </section>
  );
}

const layouts = new WeakMap<Topology, Positions>();

async function drawPicture(setup: Setup, view: View, signal: AbortSignal): Promise<Picture> {
  const network = await networkOpener(false)(setup.network, setup.settings.seed, { signal });
  const probes = await prepareProbes(pool, network.topology, setup, signal);
  const input = { ...probes, isCloseUp: view === 'close' };
  const edges = await pool.run('sweeps.learnedEdges', network.topology, input, { signal });
  const { topology, positions: own } = edges.closeUp ?? network;
  const positions = own ?? layouts.get(topology) ?? (await layOut(topology, { signal }));
  layouts.set(topology, positions);
  return { setup, view, edges, topology, positions };
}

/** On the whole network only the mistakes are paths, and the rest lies under them. */
function pathsIn({ view, edges }: Picture): Path[] {
  const strength = view === 'close' ? 0.4 : 0;
  const pathsOf = ({ source, target }: Arcs, style: Omit<Path, 'nodes'>) =>
    Array.from(source.subarray(0, MOST_DRAWN), (from, arc) => ({
      nodes: [from, target[arc]],
      strength,
      ...style,
    }));
  return [
    ...(view === 'close' ? pathsOf(edges.right, { tone: 'accent' }) : []),
    ...pathsOf(edges.missed, { tone: 'warning', dashed: true }),
    ...pathsOf(edges.wrong, { tone: 'danger' }),
  ];
}
