import type { StudyInput } from '../analysis/study';
import { study } from '../analysis/study';
import { nameIn } from '../graph/nodeNames';
import type { Topology } from '../graph/topology';
import { StemView } from '../schemes/stem/view';

/** A study, with what it takes to put it into words. */
export function subjectOf(topology: Topology, setup: StudyInput) {
  const { graph, view } = study(topology, setup);
  const listed = new Set(setup.adversaries);
  const stems = view instanceof StemView ? view.placement : null;
  return {
    graph,
    view,
    settings: setup.settings,
    isAdversary: Uint8Array.from(graph.ids, (id) => Number(listed.has(id))),
    /** Null unless the scheme sends transactions along stems. */
    stems,
    /** The chance that a relay passes a transaction on, where relays flip a coin. */
    pf: stems?.stem.pf ?? setup.settings.pf,
    nameOf: (node: number) => nameIn(topology, graph.ids[node]),
  };
}

export type Subject = ReturnType<typeof subjectOf>;
