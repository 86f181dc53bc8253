import { nodesOf } from '../../../../engine/graph/nodeNames';
import type { NodeReport } from '../../../../engine/questions/nodeReport';
import { adversariesBesideProvider } from '../../../../report/results/node';
import { reportOnNode } from '../../../../workers/jobs/questions';
import { Query, useQuery } from '../../../workspace/jobs';
import { pool } from '../../../workspace/pool';
import { useAdversaries } from '../../../workspace/queries/adversaries';
import { type Inspecting, useInspection } from '../../../workspace/queries/analysis';
import { useTopology } from '../../../workspace/queries/network';
import { useScenario } from '../../../workspace/workspace';

export type AboutMyNode = Inspecting<{ node: string }>;

export const reportQuery = new Query<AboutMyNode, NodeReport<string>>(
  ({ inspection, node }, control) => reportOnNode(pool, inspection, node, control),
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
export function useFollowUp<Input, Value>(
  query: Query<Input, Value>,
  input: NoInfer<Input> | null,
) {
  const own = useMyNode().job;
  const isFree = input === null || own.status === 'done' || query.known(input) !== undefined;
  const job = useQuery(query, isFree ? input : 'waiting');
  return { ...job, isStale: job.isStale || own.isStale };
}

/** The input for what the others learn of a wallet; null unless its provider is an adversary. */
export function withoutProvider(about: AboutMyNode): AboutMyNode | null {
  const { inspection, node } = about;
  const adversaries = adversariesBesideProvider(inspection.topology, node, inspection.adversaries);
  return adversaries ? { ...about, inspection: { ...inspection, adversaries } } : null;
}
