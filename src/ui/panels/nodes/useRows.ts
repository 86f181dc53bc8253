import { useMemo, useState } from 'react';
import { nodesOf } from '../../../engine/graph/nodeNames';
import { compileFilter } from '../../../engine/nodes/filter';
import { FilterError } from '../../../engine/nodes/filterSyntax';
import {
  rowsTakingPart,
  type Sorting,
  searchTest,
  sortRows,
  usualOrder,
} from '../../../engine/nodes/rows';
import { useAdversaries } from '../../workspace/queries/adversaries';
import type { NodeColumns } from '../../workspace/queries/nodeColumns';
import { useScenario } from '../../workspace/workspace';

/** The rows to show. A query is a filter if it holds =, < or >, and otherwise a search. */
export function useRows(
  { topology, facts, columns }: NodeColumns,
  query: string,
  sorting: Sorting | null,
) {
  const picked = useRulePicks();
  // The hubs are the usual adversaries, and would fill the first screen with rows of no exposure.
  const all = useMemo(() => {
    const rows = usualOrder(rowsTakingPart(facts), facts, topology.ids);
    const isPicked = new Set(nodesOf(topology, picked));
    return rows.sort((a, b) => Number(isPicked.has(a)) - Number(isPicked.has(b)));
  }, [facts, topology, picked]);
  const sorted = useMemo(() => {
    const column = columns.find(({ name }) => name === sorting?.column);
    return column && sorting ? sortRows(all, column, sorting.isDescending) : all;
  }, [all, columns, sorting]);
  const found = useMemo(() => {
    if (query.trim() === '') return { rows: sorted };
    if (!/[=<>]/.test(query)) {
      const test = searchTest(columns, query);
      const idle = facts.takesPart.filter((takesPart, row) => !takesPart && test(row)).length;
      return { rows: sorted.filter(test), idle };
    }
    try {
      const filter = compileFilter(query, columns);
      return { rows: sorted.filter(filter.test), filter };
    } catch (error) {
      if (error instanceof FilterError) return { rows: sorted, mistake: error };
      throw error;
    }
  }, [sorted, columns, facts, query]);
  return { ...found, total: all.length };
}

/** The adversaries that a rule last picked. A click leaves these alone, so it moves no row. */
function useRulePicks(): string[] {
  const { ids } = useAdversaries();
  const hasRule = useScenario(({ adversaries }) => !Array.isArray(adversaries));
  const [picked, setPicked] = useState(ids);
  if (hasRule && ids.length > 0 && ids !== picked) setPicked(ids);
  return picked;
}
