import { Link, Pencil, Trash2, X } from 'lucide-react';
import { type ReactNode, useId, useState } from 'react';
import { InputError } from '../../../engine/errors';
import { whyNotNumber } from '../../../engine/files/numbers';
import { counted } from '../../../engine/format';
import { changeEdge, deleteEdges, edgesBetween, renameNode } from '../../../engine/graph/edits';
import { nameIn } from '../../../engine/graph/nodeNames';
import type { EdgeField, Topology } from '../../../engine/graph/topology';
import { isAmbiguous, parseTyped } from '../../../engine/typedNumbers';
import { Button, Field, IconButton, Input, Select, useDraft } from '../../kit/controls';
import { connect, remove, select, useEdit } from './actions';
import styles from './editor.module.css';
import { LONGEST_CHAIN } from './gestures';

const FIELDS: { field: EdgeField; label: string; absent: string }[] = [
  { field: 'weight', label: 'Weight', absent: '1' },
  { field: 'baseFeeMsat', label: 'Base fee, msat', absent: 'None' },
  { field: 'feePpm', label: 'Fee rate, ppm', absent: 'None' },
  { field: 'timelockBlocks', label: 'Timelock, blocks', absent: 'None' },
  { field: 'capacitySat', label: 'Capacity, sat', absent: 'No limit' },
];

interface SelectionProps {
  topology: Topology;
  nodes: number[];
}

/** The fields of what is selected. */
export function Inspector({ topology, nodes, isLink }: SelectionProps & { isLink: boolean }) {
  const edit = useEdit();
  const ids = nodes.map((node) => topology.ids[node]);
  const edges = nodes.length === 2 ? edgesBetween(topology, nodes[0], nodes[1]) : [];
  if (isLink) {
    return edges.length > 0 && <EdgeFields key={nodes.join()} {...{ topology, nodes, edges }} />;
  }
  const [node] = nodes;
  const rename = (text: string) => {
    const label = text === ids[0] ? '' : text;
    edit((drawing) => ({ topology: renameNode(drawing.topology, node, label) }));
  };
  return (
    <Card title={nodes.length === 1 ? 'Node' : counted(nodes.length, 'node')}>
      {nodes.length === 1 && (
        <TextField
          key={ids[0]}
          label="Name"
          value={topology.labels[node] || ids[0]}
          onCommit={rename}
        />
      )}
      <footer>
        {edges.length > 0 && (
          <Button icon={Pencil} onClick={() => select(ids, true)}>
            Edit edge
          </Button>
        )}
        {edges.length === 0 && nodes.length > 1 && nodes.length <= LONGEST_CHAIN && (
          <Button icon={Link} onClick={() => connect(edit, nodes)}>
            Connect
          </Button>
        )}
        <Button icon={Trash2} onClick={() => remove(edit, nodes, false)}>
          Delete
        </Button>
      </footer>
    </Card>
  );
}

function EdgeFields({ topology, nodes: [a, b], edges }: SelectionProps & { edges: number[] }) {
  const edit = useEdit();
  const directionId = useId();
  const [chosen, choose] = useState('');
  const edge = edges.find((one) => String(one) === chosen) ?? edges[0];
  const change = (values: Parameters<typeof changeEdge>[2]) =>
    edit((drawing) => ({ topology: changeEdge(drawing.topology, edge, values) }));
  const [nameA, nameB] = [a, b].map((node) => nameIn(topology, topology.ids[node]));
  const ways = { both: 'Two-way', forth: `${nameA} → ${nameB}`, back: `${nameB} → ${nameA}` };
  const wayOf = (one: number) => {
    if (topology.twoWay[one]) return 'both';
    return topology.source[one] === a ? 'forth' : 'back';
  };
  const setField = (field: EdgeField, text: string) => {
    if (isAmbiguous(text)) throw new InputError(`"${text}" ${whyNotNumber(text)}.`);
    const value = parseTyped(text);
    const isValid = Number.isFinite(value) && value >= 0;
    if (text !== '' && !isValid) {
      throw new InputError(`"${text}" is not a number of 0 or more.`);
    }
    change({ [field]: value });
  };
  const deleteEdge = () => {
    edit((drawing) => ({ topology: deleteEdges(drawing.topology, [edge]) }));
    if (edges.length === 1) select([]);
  };
  return (
    <Card title={`${nameA} and ${nameB}`}>
      {edges.length > 1 && (
        <Select
          label="Edge"
          value={String(edge)}
          options={edges.map((one, at) => ({
            value: String(one),
            label: `${at + 1} of ${edges.length}: ${ways[wayOf(one)]}${topology.disabled[one] ? ', disabled' : ''}`,
          }))}
          onChange={choose}
        />
      )}
      <Field label="Direction" htmlFor={directionId}>
        <Select
          id={directionId}
          label="Direction"
          value={wayOf(edge)}
          options={(['both', 'forth', 'back'] as const).map((value) => ({
            value,
            label: ways[value],
          }))}
          onChange={(way) =>
            change({
              twoWay: way === 'both',
              reversed: way !== 'both' && topology.source[edge] !== (way === 'forth' ? a : b),
            })
          }
        />
      </Field>
      {FIELDS.map(({ field, label, absent }) => {
        const value = topology.fields[field]?.[edge] ?? Number.NaN;
        return (
          <TextField
            key={`${edge} ${field}`}
            label={label}
            placeholder={absent}
            value={Number.isNaN(value) ? '' : String(value)}
            onCommit={(text) => setField(field, text)}
          />
        );
      })}
      <footer>
        <Button icon={Trash2} onClick={deleteEdge}>
          Delete
        </Button>
      </footer>
    </Card>
  );
}

function Card({ title, children }: { title: string; children: ReactNode }) {
  return (
    <section aria-label="Selection" className={styles.inspector}>
      <h3>{title}</h3>
      {children}
      <IconButton label="Deselect" icon={X} className={styles.close} onClick={() => select([])} />
    </section>
  );
}

interface TextFieldProps {
  label: string;
  value: string;
  placeholder?: string;
  /** Throws what is wrong with the text, if anything. */
  onCommit(text: string): void;
}

function TextField({ label, value, placeholder, onCommit }: TextFieldProps) {
  const id = useId();
  const { input, error } = useDraft(value, onCommit);
  return (
    <Field label={label} htmlFor={id} error={error}>
      <Input id={id} placeholder={placeholder} {...input} />
    </Field>
  );
}
