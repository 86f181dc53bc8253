import { InputError } from '../engine/errors';
import { counted, formatCount } from '../engine/format';
import { MAX_NODES } from '../engine/graph/topology';
import {
  exposureFigures,
  type Figures,
  type NodeColumn,
  nodeColumns,
} from '../engine/nodes/columns';
import { columnNamed, compileFilter, unknownFigure } from '../engine/nodes/filter';
import { narrowFilter } from '../engine/nodes/filterSyntax';
import { groupRows, type NodeGroup } from '../engine/nodes/groups';
import type { Bin, Participation } from '../engine/nodes/overview';
import { parseSorting, rowsTakingPart, sortRows, usualOrder } from '../engine/nodes/rows';
import { numberParameter } from '../engine/parameters';
import { absentRemark } from '../report/results/analysis';
import {
  distributionsOf,
  distributionTable,
  participationSentence,
  reasonsTable,
} from '../report/results/networkOverview';
import {
  exposureRemarks,
  type GroupRecord,
  groupRecords,
  groupsCsv,
  groupsTable,
  type NodeRecord,
  nodeRecords,
  nodesCsv,
  nodesTable,
} from '../report/results/nodeTable';
import { provenanceOf } from '../report/results/provenance';
import { type ResultRecord, resultRecord } from '../report/results/record';
import { present, type Report } from '../report/results/report';
import { assumptionsOf, setupOf } from '../report/results/setup';
import { type Inspection, measureExposure } from '../workers/jobs/inspect';
import { measureWorth } from '../workers/jobs/nodeFigures';
import { rankGroups } from '../workers/jobs/rankGroups';
import { groupsStep, passStep, worthStep } from '../workers/jobs/steps';
import { firstPlacement, inspectionOf } from './analyze';
import { controlOf, type OptionTable } from './options';
import type { OpenScenario, ScenarioOptions, StepsOf } from './scenario';
import { withPool } from './workers';

export interface NodesOptions extends ScenarioOptions {
  /** A filter, such as 'address=tor and degree>10'. */
  where?: string;
  /** A column, with ':asc' or ':desc' to turn it round. */
  sort?: string;
  limit?: number;
  /** Rank groups too, by a column or by a size of subnet such as 'address/16'. */
  groupBy?: string;
  /** Add what takes part and why the rest does not, and how the main columns are distributed. */
  overview?: boolean;
}

const ROWS_SHOWN = 20;

export const NODES_OPTIONS: OptionTable = {
  parameters: {
    limit: numberParameter({
      label: 'Rows',
      help: 'The most nodes, or groups, to list. JSON and CSV list every node unless this is given.',
      default: ROWS_SHOWN,
      min: 0,
      max: 100 * MAX_NODES,
      whole: true,
    }),
  },
  switches: { overview: 'add what takes part, why the rest does not, and distributions' },
  others: ['where', 'sort', 'groupBy'],
};

export interface NodesResult {
  adversaries: string[];
  /** Chosen adversaries that take no part, if there are any. */
  absent?: string[];
  /** Set where the exposure is estimated from simulated runs. */
  simulated?: boolean;
  /** How many nodes pass the filter, whatever the limit. */
  matching: number;
  nodes: NodeRecord[];
  groups?: GroupRecord[];
  overview?: Participation & { distributions: Record<string, Bin[]> };
}

export const nodesSteps: StepsOf<NodesOptions> = (question, { groupBy, limit = ROWS_SHOWN }) => [
  passStep('exposure', question),
  worthStep(question),
  ...(groupBy === undefined ? [] : [groupsStep(question, limit)]),
];

export async function answerNodes(
  scenario: OpenScenario,
  options: NodesOptions,
): Promise<{ record: ResultRecord<NodesResult>; report: Report; csv(): string }> {
  const { network, settings } = scenario;
  const { topology } = network;
  const { limit, workers, signal } = options;
  const facts = await withPool(workers, (pool) =>
    pool.run('facts.ofNodes', topology, settings, { signal }),
  );
  // A mistake in a filter is reported before any route is found.
  readRequest(options, nodeColumns({ topology, facts, adversaries: [] }));
  const { adversaries, absent, placements } = await firstPlacement(scenario, options);
  const inspection = inspectionOf(scenario, adversaries);
  const figures = await measureFigures(inspection, options);
  const sampled = await withPool(workers, (pool) =>
    pool.run('nodes.isSimulated', topology, { settings, adversaries }, { signal, worker: 0 }),
  );
  const columns = nodeColumns({ topology, facts, figures, adversaries });
  const { filter, sorting, used } = readRequest(options, columns);
  const unknown = used.find(({ values }) => values === null);
  if (unknown) throw unknownFigure(unknown);

  const all = usualOrder(rowsTakingPart(facts), facts, topology.ids);
  const matching = filter ? all.filter(filter.test) : all;
  const rows = sorting ? sortRows(matching, sorting.by, sorting.isDescending) : matching;
  const found =
    options.groupBy === undefined ? null : groupRows(matching, options.groupBy, columns);
  const groups = found && (await rank(inspection, found, options));
  const counts =
    options.overview &&
    (await withPool(workers, (pool) =>
      pool.run('nodes.participation', topology, settings, { signal }),
    ));
  const distributions = counts ? distributionsOf(columns, all) : [];
  const listed = groups ? rows : rows.slice(0, limit);

  const result: NodesResult = {
    adversaries,
    ...(absent.length > 0 && { absent }),
    ...(sampled && { simulated: true }),
    matching: rows.length,
    nodes: nodeRecords(columns, listed),
    ...(groups && { groups: groupRecords(groups) }),
    ...(counts && {
      overview: {
        ...counts,
        distributions: Object.fromEntries(distributions.map((one) => [one.column.name, one.bins])),
      },
    }),
  };
  const table = groups
    ? groupsTable(groups)
    : nodesTable(topology, columns, rows.slice(0, limit ?? ROWS_SHOWN));
  const left = (found ?? rows).length - table.rows.length;
  const footnote = present(
    table.rows.some(([mark]) => !groups && mark === '*') && '* is an adversary.',
    left > 0 && `${formatCount(left)} more: raise --limit to list them.`,
  );
  const remarks = present(
    ...exposureRemarks({ sampled, placements }),
    absentRemark({ absent }, scenario),
  );
  const report = {
    sentence: present(
      counts
        ? participationSentence(counts)
        : `${counted(all.length, 'node takes', 'nodes take')} part.`,
      filter && `${counted(rows.length, 'passes', 'pass')} the filter.`,
      found && `They fall into ${counted(found.length, 'group')}.`,
    ).join(' '),
    setup: setupOf(scenario, adversaries),
    figures: [],
    remarks: [...remarks, ...assumptionsOf(scenario)],
    tables: [
      ...(counts ? [reasonsTable(counts), ...distributions.map(distributionTable)] : []),
      { ...table, footnote: footnote.join(' ') || undefined },
    ],
  };
  const about = present(
    network.synthetic && 'This network is synthetic.',
    provenanceOf({ ...scenario, topology, networkTitle: network.title }),
    ...remarks,
  ).join(' ');
  return {
    record: resultRecord(result, scenario),
    report,
    csv: () => (groups ? groupsCsv(groups, about) : nodesCsv(columns, listed, about)),
  };
}

function readRequest({ where, sort, groupBy }: NodesOptions, columns: NodeColumn[]) {
  for (const [name, value] of Object.entries({ where, sort, groupBy })) {
    if (value !== undefined && typeof value !== 'string') {
      throw new InputError(`${name} must be text, not ${JSON.stringify(value)}.`);
    }
  }
  if (groupBy !== undefined) groupRows(new Int32Array(), groupBy, columns);
  const filter = where === undefined ? undefined : compileFilter(where, columns);
  const parsed = sort === undefined ? undefined : parseSorting(sort, columns);
  const sorting = parsed && { ...parsed, by: columnNamed(columns, parsed.column) };
  return { filter, sorting, used: [...(filter?.columns ?? []), ...(sorting ? [sorting.by] : [])] };
}

function measureFigures(inspection: Inspection, options: NodesOptions): Promise<Figures> {
  const control = controlOf(options);
  return withPool(options.workers, async (pool) => {
    const exposure = await measureExposure(pool, inspection, control);
    const { gain, relays } = await measureWorth(pool, inspection, exposure, control);
    return { ...exposureFigures(exposure), gain: gain ?? undefined, relays: relays ?? undefined };
  });
}

function rank(inspection: Inspection, found: NodeGroup[], options: NodesOptions) {
  const { where, limit = ROWS_SHOWN } = options;
  const groups = found.map((group) =>
    where === undefined ? group : { ...group, filter: narrowFilter(where, group.filter) },
  );
  return withPool(options.workers, (pool) =>
    rankGroups(pool, inspection, { groups, limit }, controlOf(options)),
  );
}
