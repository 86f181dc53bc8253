import { useMemo } from 'react';
import { compileFilter } from '../../../engine/nodes/filter';
import { FilterError } from '../../../engine/nodes/filterSyntax';
import {
  rowsTakingPart,
  type Sorting,
  searchTest,
  sortRows,
  usualOrder,
} from '../../../engine/nodes/rows';
import type { NodeColumns } from '../../workspace/queries/nodeColumns';

/** The rows to show. A query is a filter if it holds =, < or >, and otherwise a search. */
export function useRows(
  { topology, facts, columns }: NodeColumns,
  query: string,
  sorting: Sorting | null,
) {
  const all = useMemo(
    () => usualOrder(rowsTakingPart(facts), facts, topology.ids),
    [facts, topology],
  );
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
