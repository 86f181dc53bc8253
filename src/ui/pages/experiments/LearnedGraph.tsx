import { useMemo, useState } from 'react';
import { formatCount } from '../../../engine/format';
import type { Positions, Topology } from '../../../engine/graph/topology';
import { PROBING_PARAMETERS, type ProbingSettings } from '../../../engine/probing/parameters';
import type { Measurement } from '../../../engine/sweeps/measurement';
import { prepareProbes } from '../../../workers/jobs/sweepRepeats';
import { prepareNetwork } from '../../../workers/jobs/sweepRun';
import type { ResultOf } from '../../../workers/pool/pool';
import { GraphCanvas } from '../../kit/canvas/GraphCanvas';
import type { Arcs } from '../../kit/canvas/outline';
import type { Path } from '../../kit/canvas/scene';
import { Note, optionsOf, ParameterField, Segmented } from '../../kit/controls';
import { Query, useQuery } from '../../workspace/jobs';
import { pool } from '../../workspace/pool';
import { layOut } from '../../workspace/queries/layout';
import { fetchNetwork } from '../../workspace/queries/network';
import styles from './experiments.module.css';

type View = 'close' | 'whole';
const VIEWS = optionsOf<View>({ close: 'Close-up', whole: 'Whole network' });

interface Picture {
  view: View;
  topology: Topology;
  positions: Positions;
  edges: ResultOf<'sweeps.learnedEdges'>;
}

/** More mistakes than this of one kind would only hide each other. */
const MOST_DRAWN = 1000;
const KINDS = { right: 'learned', missed: 'missed', wrong: 'wrongly guessed' };

/** The first placement's guess at the privacy graph, over the true one. */
export function LearnedGraph({
  cell: { scenario, measure, options: first },
}: {
  cell: Measurement;
}) {
  const [options, setOptions] = useState(first);
  const change = (values: Partial<ProbingSettings>) => setOptions({ ...options, ...values });
  const [view, setView] = useState<View>('close');
  const job = useQuery(pictureQuery, { scenario, measure, options, view });
  const picture = job.shown?.value;
  const paths = useMemo(() => picture && pathsIn(picture), [picture]);
  return (
    <section aria-label="Learned against true edges" className={`${styles.card} ${styles.learned}`}>
      <div className={styles.learnedControls}>
        <h2>Learned against true edges</h2>
        <ParameterField
          parameter={{ ...PROBING_PARAMETERS.probes, label: 'Probes drawn' }}
          value={options.probes}
          onChange={(probes) => change({ probes })}
        />
        <ParameterField
          parameter={{ ...PROBING_PARAMETERS.refinement, label: 'Refined by' }}
          value={options.refinement}
          onChange={(refinement) => change({ refinement })}
        />
        <Segmented label="View" value={view} options={VIEWS} onChange={setView} />
        <ul aria-label="Edges" data-view={view} aria-busy={job.isStale}>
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
        {job.message && <Note tone="error">{job.message}</Note>}
      </div>
      <div className={styles.stage} aria-busy={job.isStale}>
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

const pictureQuery = new Query<Measurement & { view: View }, Picture>(async (asked, { signal }) => {
  const { scenario, view } = asked;
  const loaded = await fetchNetwork(scenario.network, scenario.settings.seed, { signal });
  const grown = prepareNetwork(scenario, loaded).topology;
  const network = {
    topology: grown,
    positions: grown === loaded.topology ? loaded.positions : null,
  };
  const input = {
    ...(await prepareProbes(pool, grown, asked, signal)),
    isCloseUp: view === 'close',
  };
  const edges = await pool.run('sweeps.learnedEdges', grown, input, { signal });
  const { topology, positions: own } = edges.closeUp ?? network;
  const positions = own ?? layouts.get(topology) ?? (await layOut(topology, { signal }));
  layouts.set(topology, positions);
  return { view, edges, topology, positions };
});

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
