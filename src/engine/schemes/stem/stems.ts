import type { Mechanics } from '../../model/scheme';
import { explainStems } from './explanation';
import { stemModel } from './model';
import type { StemSettings } from './parameters';
import { keepSuccessors, walkLine } from './privacyGraph';

/** Stems along a privacy graph in which each node keeps some of its neighbours. */
export const stem: Mechanics<StemSettings> = {
  prepare: (graph, prior, settings) =>
    stemModel(graph, keepSuccessors(graph, settings.successors, settings.seed), prior, settings),
  explain: explainStems,
};

/** Stems along a line that is walked through the network. */
export const line: Mechanics<StemSettings> = {
  prepare: (graph, prior, settings) =>
    stemModel(graph, walkLine(graph, settings.seed), prior, settings),
  explain: explainStems,
};
