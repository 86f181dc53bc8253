import { X } from 'lucide-react';
import { MAX_PAYEES, type Payee } from '../../../../engine/questions/payees';
import { payeesTable } from '../../../../report/results/node';
import { reportOnPayees } from '../../../../workers/jobs/myNode';
import { IconButton, notify } from '../../../kit/controls';
import { Query, StatusLine } from '../../../workspace/jobs';
import { pool } from '../../../workspace/pool';
import { useScenario, useWorkspace } from '../../../workspace/workspace';
import { NodeSearch } from '../../setup/NodeSearch';
import { FigureTable } from './FigureTable';
import { type AboutMyNode, useFollowUp } from './useMyNode';

export const payeesQuery = new Query<AboutMyNode & { others: string[] }, Payee[]>(
  ({ inspection, node, others }, { signal }) =>
    reportOnPayees(pool, inspection, { node, others }, { signal }),
  1,
);

export function Payees({ about }: { about: AboutMyNode }) {
  const { changeFocus } = useWorkspace();
  const pays = useScenario(({ focus }) => focus.pays);
  const job = useFollowUp(payeesQuery, { ...about, others: pays });
  const { shown, isStale } = job;
  const remove = (id: string) => changeFocus({ pays: pays.filter((other) => other !== id) });
  const toggle = (id: string) => {
    if (pays.includes(id)) remove(id);
    else if (pays.length < MAX_PAYEES) changeFocus({ pays: [...pays, id] });
    else notify(`Up to ${MAX_PAYEES} nodes can be chosen. Remove one first.`);
  };
  return (
    <>
      <NodeSearch label="Add a node by alias or key" marked={pays} onChoose={toggle} />
      {shown && shown.value.length > 0 && (
        <FigureTable
          table={payeesTable(shown.value, shown.input.asked.topology, shown.input.asked.settings)}
          isStale={isStale}
          action={(row, name) => (
            <IconButton
              label={`Leave out ${name}`}
              icon={X}
              onClick={() => remove(shown.value[row].node)}
            />
          )}
        />
      )}
      <StatusLine job={job} doing="Following these payments" />
    </>
  );
}
