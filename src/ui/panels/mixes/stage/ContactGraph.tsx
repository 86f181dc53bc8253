import { useMemo } from 'react';
import { InputError } from '../../../../engine/errors';
import { counted, formatCount, formatShare } from '../../../../engine/format';
import type { Positions } from '../../../../engine/graph/topology';
import { isolated } from '../../../../engine/isolates';
import type { ContactGraph as Graph, Tie } from '../../../../engine/mixes/results/contactGraph';
import { lackOfContacts } from '../../../../report/results/disclosure';
import { GraphCanvas } from '../../../kit/canvas/GraphCanvas';
import type { Mark } from '../../../kit/canvas/scene';
import { Note } from '../../../kit/controls';
import { after, Query, useQuery } from '../../../workspace/jobs';
import { pool } from '../../../workspace/pool';
import { layOut } from '../../../workspace/queries/layout';
import { useWorkspace } from '../../../workspace/workspace';
import { type Shown, useAttack } from '../attack';
import { toggleRed } from '../mixSettings';
import { byName, shortenApart } from '../names';
import { useTruthLabel } from '../useTruth';
import { Key } from './Key';
import styles from './stage.module.css';
import { isCrowded, tiePaths } from './tiePaths';

interface Drawn {
  shown: Shown;
  graph: Graph;
  positions: Positions;
}

const TIES_DESCRIBED = 6;
const WRITERS_NAMED = 12;
/** Within what the canvas draws uncut. */
const NAME_EM = 13;
const ARC_RADIANS = 0.88 * Math.PI;

const contactsQuery = new Query<Shown, Drawn>(async (shown, { signal, show }) => {
  const { trace, result } = shown;
  const { attack, target, observedRounds, posterior } = result;
  if (!posterior)
    throw new InputError('A baseline infers no contacts. Choose one of the Vida attacks.');
  const input = {
    contacts: posterior.contacts,
    rounds: observedRounds,
    red: target,
    isRedOnly: attack === 'red-blue',
  };
  const graph = await pool.run('mixes.contactGraph', trace, input, { signal });
  const onFrame = (positions: Positions) => show({ shown, graph, positions });
  const positions = graph.hasEveryone
    ? inArcs(graph)
    : await layOut(graph.topology, { signal, onFrame });
  return { shown, graph, positions };
});

/** Who the attack believes writes to whom. */
export function ContactGraph() {
  const { job, shown } = useAttack();
  const drawing = useQuery(
    contactsQuery,
    after(job, () => shown),
  );
  if (drawing.shown) return <Ties {...drawing.shown.value} isStale={drawing.isStale} />;
  return (
    <div className={styles.empty}>
      <Note>{drawing.message ?? 'The contacts are drawn once the attack has finished.'}</Note>
    </div>
  );
}

/** Senders face receivers, so that nobody moves as rounds are added. */
function inArcs({ topology: { labels }, isSender }: Graph): Positions {
  const positions = new Float32Array(2 * labels.length);
  for (const side of [1, 0]) {
    const nodes = [...labels.keys()].filter((node) => isSender[node] === side).sort(byName(labels));
    nodes.forEach((node, row) => {
      const angle = ARC_RADIANS * (0.5 - (row + 0.5) / nodes.length);
      positions.set([side ? -Math.cos(angle) : Math.cos(angle), Math.sin(angle)], 2 * node);
    });
  }
  return positions;
}

/** A mark also brings out a node's name in a crowd. */
function marksAround(red: number, ties: Tie[]): Mark[] {
  const writers = ties.filter(({ to, probability }) => to === red && probability > 0);
  return [
    { node: red, tone: 'danger', caption: 'Red' },
    ...writers.slice(0, WRITERS_NAMED).map(({ from }): Mark => ({ node: from, tone: 'accent' })),
  ];
}

/** The truth holds who wrote to whom, and a pair that wrote need not be lasting contacts. */
function whoWrote({ topology, ties, inferred, right, missed }: Graph, isRedOnly: boolean): string {
  const drawn = ties.length - topology.source.length;
  const part = drawn > 0 && drawn < missed ? ` (${formatCount(drawn)} drawn)` : '';
  const wrote = `wrote${isRedOnly ? ' to Red' : ''}`;
  const noun = isRedOnly ? 'sender' : 'pair';
  if (inferred === 0) return `${counted(missed, noun)} ${wrote} at least once${part}`;
  // Nothing is said of none, so that it keeps to one line on a projector.
  const wrong = right < inferred ? `, ${formatCount(inferred - right)} did not` : '';
  const others = missed > 0 ? `; ${counted(missed, 'other')} wrote${part}` : '';
  return `${counted(right, `named ${noun}`)} ${wrote}${wrong}${others}`;
}

function Ties({ shown, graph, positions, isStale }: Drawn & { isStale: boolean }) {
  const { topology, isSender, ties, red, inferred } = graph;
  const workspace = useWorkspace();
  const truthLabel = useTruthLabel();
  const scene = useMemo(() => {
    const values = Float64Array.from(isSender, (sends) => (sends ? 1 : Number.NaN));
    return {
      shading: { values, faintest: 0, strongest: 2 },
      marks: red < 0 ? [] : marksAround(red, ties),
      paths: tiePaths(graph, truthLabel !== null),
    };
  }, [graph, isSender, ties, red, truthLabel]);
  const names = useMemo(() => shortenApart(topology.labels, NAME_EM), [topology]);
  const describeTies = (node: number) =>
    ties
      .filter(({ from, to, probability }) => probability > 0 && (from === node || to === node))
      .slice(0, TIES_DESCRIBED)
      .map(({ from, to, probability }) => {
        const other =
          from === node
            ? `To ${isolated(topology.labels[to])}`
            : `From ${isolated(topology.labels[from])}`;
        return `${other}: ${formatShare(probability, 0)} sure`;
      });
  const describeNode = (node: number) => [
    ...(names[node] === topology.labels[node] ? [] : [topology.labels[node]]),
    ...describeTies(node),
  ];
  const drawn = topology.source.length;
  return (
    <div className={styles.contacts} aria-busy={isStale}>
      <p role="status" aria-label="Contacts">
        {shown.result.nothingToFind
          ? `No contact is named: ${lackOfContacts(shown.result)}`
          : `${counted(inferred, 'contact')} more likely than not`}
        {drawn < inferred && `; the ${formatCount(drawn)} strongest are drawn`}.
        {truthLabel && ` ${truthLabel}: ${whoWrote(graph, shown.result.attack === 'red-blue')}.`}
      </p>
      <div>
        <GraphCanvas
          label="Inferred contacts"
          hideIds
          {...{ topology, names, positions, describeNode, ...scene }}
          frame={graph.hasEveryone ? shown.trace : positions}
          // A crowd needs the room that is otherwise kept for names round the edge.
          extent={isCrowded(graph) && !graph.hasEveryone ? positions : undefined}
          onNodeClick={(node) => {
            if (!isSender[node]) toggleRed(workspace, topology.ids[node].slice(1));
          }}
        />
      </div>
      <Key
        entries={[
          { mark: 'sender', label: 'Sender' },
          { mark: 'receiver', label: 'Receiver' },
          truthLabel === null && {
            mark: isCrowded(graph) ? 'plain' : 'believed',
            label: 'Writes to',
          },
          truthLabel !== null && { mark: 'right', label: 'Wrote' },
          truthLabel !== null && { mark: 'wrong', label: 'Did not write' },
          truthLabel !== null &&
            ties.length > drawn && { mark: 'missed', label: 'Wrote, not named' },
        ]}
      />
    </div>
  );
}
