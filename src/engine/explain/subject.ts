import type { StudyInput } from '../analysis/study';
import { study } from '../analysis/study';
import { nameIn } from '../graph/nodeNames';
import type { Topology } from '../graph/topology';
import { mechanicsOf } from '../schemes/mechanics';
import { schemeOf } from '../schemes/registry';

/** A study, with what it takes to put it into words. */
export function subjectOf(topology: Topology, setup: StudyInput) {
  const { graph, view } = study(topology, setup);
  const listed = new Set(setup.adversaries);
  const { mechanics, settings } = mechanicsOf(setup.settings);
  const scene = {
    graph,
    view,
    settings,
    isAdversary: Uint8Array.from(graph.ids, (id) => Number(listed.has(id))),
    noun: schemeOf(settings).noun,
    nameOf: (node: number) => nameIn(topology, graph.ids[node]),
  };
  return { ...scene, explanation: mechanics.explain(scene) };
}

export type Subject = ReturnType<typeof subjectOf>;
