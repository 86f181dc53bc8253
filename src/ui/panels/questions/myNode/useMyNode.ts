import { nodesOf } from '../../../../engine/graph/nodeNames';
import type { NodeReport } from '../../../../engine/questions/nodeReport';
import { reportOnNode } from '../../../../workers/jobs/questions';
import { Query, useQuery } from '../../../workspace/jobs';
import { pool } from '../../../workspace/pool';
import { useAdversaries } from '../../../workspace/queries/adversaries';
import { type Inspecting, useInspection } from '../../../workspace/queries/analysis';
import { useTopology } from '../../../workspace/queries/network';
import { useScenario } from '../../../workspace/workspace';

export type AboutMyNode = Inspecting<{ node: string }>;

const reportQuery = new Query<AboutMyNode, NodeReport<string>>(({ inspection, node }, { signal }) =>
  reportOnNode(pool, inspection, node, { signal }),
);

/** The user's node, if this network has it, and its report, if it is honest. */
export function useMyNode() {
  const myNode = useScenario(({ focus }) => focus.myNode);
  const topology = useTopology();
  const isMissing = Boolean(myNode && topology && nodesOf(topology, [myNode.id]).length === 0);
  const node = myNode && !isMissing ? myNode.id : null;
  const isAdversary = useAdversaries().ids.includes(node as string);
  const job = useInspection(reportQuery, node === null || isAdversary ? null : { node });
  const shown = job.shown?.input.node === node ? job.shown : null;
  return { node, name: myNode?.name, isMissing, isAdversary, job, shown };
}

/** A further question, which waits for the node's own figures so as never to delay them. */
export function useFollowUp<Input, Value>(query: Query<Input, Value>, input: NoInfer<Input>) {
  const own = useMyNode().job;
  const isFree = own.status === 'done' || query.known(input) !== undefined;
  const job = useQuery(query, isFree ? input : 'waiting');
  return { ...job, isStale: job.isStale || own.isStale };
}
