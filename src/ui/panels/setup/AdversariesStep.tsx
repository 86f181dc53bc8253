import { Dices, Table2, X } from 'lucide-react';
import { lazy, Suspense, useState } from 'react';
import { counted, formatCount, formatShare } from '../../../engine/format';
import { MAX_NODES } from '../../../engine/graph/topology';
import { numberParameter } from '../../../engine/parameters';
import {
  adversaryCount,
  filterOf,
  isSized,
  type SizedRule,
  STRATEGIES,
  type Strategy,
} from '../../../engine/scenario/adversaries';
import { PARAMETERS } from '../../../engine/schemes/settings';
import { Chart, LinePlot } from '../../kit/charts';
import {
  Button,
  IconButton,
  Note,
  optionsOf,
  ParameterField,
  Segmented,
  Select,
  Step,
} from '../../kit/controls';
import { useAdversaries } from '../../workspace/queries/adversaries';
import { useAnalysis, useShownResult } from '../../workspace/queries/analysis';
import { useDock } from '../../workspace/queries/dock';
import { useTopology } from '../../workspace/queries/network';
import { useNodeName } from '../../workspace/queries/nodeNames';
import { useScenario, useWorkspace } from '../../workspace/workspace';
import { NodeSearch } from './NodeSearch';
import { SybilFields } from './SybilFields';
import { countStops, SHARE_STOPS } from './sizeStops';
import styles from './steps.module.css';

const GroupChoice = lazy(() => import('./GroupChoice'));

const WAYS = optionsOf({ ...STRATEGIES, where: 'Filter or list' });
const COUNT = numberParameter({
  label: 'Number of nodes',
  help: 'How many nodes the adversary controls.',
  default: 1,
  min: 0,
  max: MAX_NODES,
  whole: true,
});
const SHARE = numberParameter({
  label: 'Share of nodes',
  help: 'The share of usable nodes that the adversary controls, and at least one.',
  default: 0.01,
  min: 0.001,
  max: 1,
  step: 0.001,
  unit: 'share',
});
const UNITS = optionsOf({ count: 'Count', share: 'Share' });
const FIRST_CHIPS = 8;
const MORE_CHIPS = 100;

export function AdversariesStep() {
  const choice = useScenario((scenario) => scenario.adversaries);
  const { change, changeSettings, now } = useWorkspace();
  const { ids: adversaries, toggle } = useAdversaries();
  const dock = useDock();
  // Until a filter is typed, the adversaries that were there stay.
  const [filterOver, setFilterOver] = useState<unknown>(null);
  const isFiltering = filterOver === choice || filterOf(choice) !== undefined;
  const rule = isSized(choice) && !isFiltering ? choice : null;
  const chooseStrategy = (by: Strategy | 'where') => {
    setFilterOver(by === 'where' ? choice : null);
    if (by === 'where') return;
    const size = isSized(choice) ? choice : { count: Math.max(1, adversaries.length) };
    change({ adversaries: { ...size, by } });
  };
  const drawAgain = () => changeSettings({ seed: (now().settings.seed + 1) % PARAMETERS.seed.max });
  const clear = (
    <Button
      variant="quiet"
      aria-label="Clear the adversaries"
      disabled={Array.isArray(choice) && adversaries.length === 0}
      onClick={() => change({ adversaries: [] })}
    >
      Clear
    </Button>
  );
  return (
    <Step number={3} title="Adversaries" aside={clear}>
      <div className={styles.row}>
        <Select
          label="Strategy"
          placeholder="Your own choice"
          value={isFiltering ? 'where' : (rule?.by ?? null)}
          options={WAYS}
          onChange={chooseStrategy}
        />
        {rule && <UnitSwitch rule={rule} />}
      </div>
      {rule && <RuleSize rule={rule} />}
      <Suspense>{isFiltering && <GroupChoice />}</Suspense>
      {rule?.by === 'random' && (
        <Button icon={Dices} onClick={drawAgain}>
          Draw again
        </Button>
      )}
      <div className={styles.row}>
        <NodeSearch
          label="Find a node by alias or key"
          placeholder="Find by alias or key"
          marked={adversaries}
          onChoose={toggle}
        />
        <IconButton
          label="Table of nodes"
          icon={Table2}
          aria-pressed={dock.tab !== null}
          onClick={() => dock.show(dock.tab ? 'closed' : 'nodes')}
        />
      </div>
      <Chips />
      <AbsentNote />
      {rule?.by === 'greedy' && <GainCurve />}
      <SybilFields />
    </Step>
  );
}

function UnitSwitch({ rule }: { rule: SizedRule }) {
  const { change } = useWorkspace();
  const topology = useTopology();
  const { shown } = useShownResult();
  const isKnown = shown && shown.asked.topology === topology;
  const nodes = (isKnown ? shown.analysis.nodes : topology?.ids.length) || 1;
  const count = adversaryCount(rule, nodes);
  const share = Math.max(SHARE.min, Number((count / nodes).toFixed(3)));
  return (
    <Segmented
      label="Size as"
      value={'count' in rule ? 'count' : 'share'}
      options={UNITS}
      onChange={(unit) =>
        change({
          adversaries: unit === 'count' ? { by: rule.by, count } : { by: rule.by, share },
        })
      }
    />
  );
}

function RuleSize({ rule }: { rule: SizedRule }) {
  const { change } = useWorkspace();
  const nodes = useTopology()?.ids.length ?? MAX_NODES;
  const resize = (size: { count: number } | { share: number }) =>
    change({ adversaries: { by: rule.by, ...size } }, { gesture: 'adversaries' });
  return 'count' in rule ? (
    <ParameterField
      key="count"
      parameter={{ ...COUNT, max: nodes, step: 1 }}
      stops={countStops(nodes)}
      value={rule.count}
      onChange={(count) => resize({ count: Number(count) })}
    />
  ) : (
    <ParameterField
      key="share"
      parameter={SHARE}
      stops={SHARE_STOPS}
      value={rule.share}
      onChange={(share) => resize({ share: Number(share) })}
    />
  );
}

function Chips() {
  const { ids, toggle } = useAdversaries();
  const nameOf = useNodeName();
  const [limit, setLimit] = useState(FIRST_CHIPS);
  const hasRule = useScenario(({ adversaries }) => !Array.isArray(adversaries));
  const hasFilter = useScenario(({ adversaries }) => filterOf(adversaries) !== undefined);
  const { status } = useAnalysis();
  if (ids.length === 0 && hasRule && status === 'running')
    return <Note>Choosing the adversaries…</Note>;
  if (ids.length === 0 && hasFilter) {
    return (
      status === 'done' && <Note tone="warning">No node that takes part passes this filter.</Note>
    );
  }
  if (ids.length === 0) return <Note>Click a node in the network to make it an adversary.</Note>;
  return (
    <ul aria-label="Chosen adversaries" className={styles.chips}>
      {ids.slice(0, limit).map((id) => (
        <li key={id}>
          <button
            type="button"
            className={styles.chip}
            title={id}
            aria-label={`Remove ${nameOf(id)}`}
            onClick={({ currentTarget: { parentElement: item } }) => {
              const neighbour = item?.nextElementSibling ?? item?.previousElementSibling;
              const search = item?.closest('section')?.querySelector<HTMLElement>('[type=search]');
              (neighbour?.querySelector('button') ?? search)?.focus();
              toggle(id);
            }}
          >
            <bdi>{nameOf(id)}</bdi>
            <X aria-hidden />
          </button>
        </li>
      ))}
      {ids.length > limit && (
        <li>
          <button
            type="button"
            className={styles.more}
            onClick={() => setLimit(limit + MORE_CHIPS)}
          >
            {formatCount(ids.length - limit)} more
          </button>
        </li>
      )}
    </ul>
  );
}

function AbsentNote() {
  const nameOf = useNodeName();
  const { change } = useWorkspace();
  const analysis = useAnalysis().value?.analysis;
  if (!analysis?.absent.length) return null;
  const { absent, adversaries } = analysis;
  const names = absent.slice(0, 3).map(nameOf).join(', ') + (absent.length > 3 ? ', …' : '');
  return (
    <>
      <Note tone="warning">
        Left out: {counted(absent.length, 'chosen node')} with no usable edge in this network (
        {names}).
      </Note>
      <Button onClick={() => change({ adversaries })}>Remove from the choice</Button>
    </>
  );
}

function GainCurve() {
  const nameOf = useNodeName();
  const picks = useAnalysis().value?.picks ?? [];
  const points = [
    { x: 0, y: 0 },
    ...picks.map((pick, index) => ({ x: index + 1, y: pick.intercepted })),
  ];
  return (
    <Chart
      title="Gain against budget"
      caption="Each pick is the node that adds most to the intercepted share."
      heightRem={9}
      table={() => ({
        columns: ['Budget', 'Node', 'Intercepted'],
        rows: picks.map((pick, index) => [index + 1, nameOf(pick.node), pick.intercepted]),
      })}
    >
      {(canvas) => (
        <LinePlot
          {...canvas}
          series={[{ name: 'Intercepted', points }]}
          x={{ label: 'Adversaries' }}
          y={{ label: 'Intercepted', domain: [0, 1], format: formatShare }}
        />
      )}
    </Chart>
  );
}
