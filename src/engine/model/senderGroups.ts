import { type Buckets, bucketBy, indices } from '../arrays';

/** Senders whose transactions are alike but for their prior, such as a hub and its leaves. */
export interface SenderGroups {
  members: Buckets;
  prior: Float64Array;
  /** Per group, over members with a positive prior p: their number, Σp, Σp·ln p and max p. */
  count: Int32Array;
  total: Float64Array;
  totalLog: Float64Array;
  largest: Float64Array;
}

/** `groupOf` is -1 for a node in no group. By default each node is a group of its own. */
export function groupSenders(
  prior: Float64Array,
  groupOf = indices(prior.length),
  groupCount = prior.length,
): SenderGroups {
  const count = new Int32Array(groupCount);
  const total = new Float64Array(groupCount);
  const totalLog = new Float64Array(groupCount);
  const largest = new Float64Array(groupCount);
  for (let node = 0; node < prior.length; node++) {
    const group = groupOf[node];
    const weight = prior[node];
    if (group < 0 || weight === 0) continue;
    count[group]++;
    total[group] += weight;
    totalLog[group] += weight * Math.log(weight);
    largest[group] = Math.max(largest[group], weight);
  }
  return { members: bucketBy(groupOf, groupCount), prior, count, total, totalLog, largest };
}
