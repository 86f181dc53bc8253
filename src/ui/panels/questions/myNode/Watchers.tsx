import { type Watchers as Found, peersOf } from '../../../../engine/questions/watchers';
import { graphOf } from '../../../../engine/schemes/graphOf';
import { watchersTable } from '../../../../report/results/node';
import { findWatchers } from '../../../../workers/jobs/myNode';
import { Button } from '../../../kit/controls';
import { Query, StatusLine } from '../../../workspace/jobs';
import { pool } from '../../../workspace/pool';
import { useWorkspace } from '../../../workspace/workspace';
import { FigureTable } from './FigureTable';
import { type AboutMyNode, useFollowUp } from './useMyNode';

/** The adversaries are no part of it, so a click on one keeps the table. */
export function watchersInput({ node, asked: { topology, settings } }: AboutMyNode) {
  return { topology, settings, node };
}

export const watchersQuery = new Query<ReturnType<typeof watchersInput>, Found>(
  (input, { signal, onProgress }) => findWatchers(pool, input, { signal, onProgress }),
  1,
);

export function Watchers({ about }: { about: AboutMyNode }) {
  const { change } = useWorkspace();
  const input = watchersInput(about);
  const job = useFollowUp(watchersQuery, input);
  const { shown, isStale } = job;
  const peers = () => peersOf(graphOf(input.topology, input.settings), input.node);
  return (
    <>
      <StatusLine job={job} doing="Trying each node alone" />
      {shown && (
        <FigureTable table={watchersTable(shown.value, shown.input.topology)} isStale={isStale} />
      )}
      <Button onClick={() => change({ adversaries: peers() })}>
        Make my peers the adversaries
      </Button>
    </>
  );
}
