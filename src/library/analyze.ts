import { forEachObservation, weighListing } from '../engine/analysis/everyObservation';
import type { RankedObservation, Suspect } from '../engine/analysis/observations';
import type { Analysis, Choice } from '../engine/analysis/result';
import { type StudyInput, study } from '../engine/analysis/study';
import { InputError } from '../engine/errors';
import { formatCount } from '../engine/format';
import type { Topology } from '../engine/graph/topology';
import { mapObservation } from '../engine/model/observation';
import { filterOf } from '../engine/scenario/adversaries';
import { placementsOf } from '../engine/scenario/pooling';
import { paced } from '../engine/steps';
import { beginStage, type JobControl } from '../workers/job';
import { analyze } from '../workers/jobs/analyze';
import { findAdversaries } from '../workers/jobs/chooseAdversaries';
import { listObservations } from '../workers/jobs/inspect';
import { measureOverall } from '../workers/jobs/overall';
import { analysisStep, overallStep } from '../workers/jobs/steps';
import { controlOf, type OptionTable, warn } from './options';
import { type OpenScenario, questionOf, type ScenarioOptions, type StepsOf } from './scenario';
import { withPool } from './workers';

export interface AnalyzeOptions extends ScenarioOptions {
  /** Add every observation, with its posterior. */
  observations?: boolean;
  /** Add the figures of each pooled placement. */
  perPlacement?: boolean;
}

export const ANALYZE_OPTIONS: OptionTable = {
  switches: {
    observations: 'add every observation, with its posterior in JSON',
    perPlacement: 'add the figures of each placement',
  },
};

export interface ObservationRecord extends RankedObservation<string> {
  /** Each suspect's probability, by id. */
  posterior: Record<string, number>;
}

/** Declared here so that the published types do not lead into the workers. */
type Inspection = StudyInput & { topology: Topology };

/** As objects they can take over a gigabyte. */
const MAX_SUSPECTS_HELD = 2_000_000;

const wantsOverall = ({ overall }: ScenarioOptions, placements: number) =>
  overall ?? placements === 1;

export const analyzeSteps: StepsOf<ScenarioOptions> = (question, options) => [
  analysisStep(question),
  ...(wantsOverall(options, placementsOf(question)) ? [overallStep(question)] : []),
];

function warnOfEmptyFilter(
  scenario: OpenScenario,
  { adversaries }: Choice,
  options: ScenarioOptions,
) {
  const filter = filterOf(scenario.adversaries);
  if (filter && adversaries.length === 0) warn(options, `No node that takes part has ${filter}.`);
}

/** The one set of adversaries that a question looks into. It takes no analysis to know them. */
export async function firstPlacement(scenario: OpenScenario, options: ScenarioOptions) {
  const question = questionOf(scenario);
  const choice = await withPool(options.workers, (pool) =>
    findAdversaries(pool, question, controlOf(options)),
  );
  warnOfEmptyFilter(scenario, choice, options);
  const placements = placementsOf(question);
  if (placements > 1) {
    warn(options, 'Only the first placement is used here. Change --seed for another.');
  }
  return { ...choice, placements };
}

/** The analysis, and then its figures over all transactions. Pooled placements get those if asked. */
export async function runWithOverall(
  scenario: OpenScenario,
  options: ScenarioOptions,
): Promise<Analysis> {
  const question = questionOf(scenario);
  const analysis = await withPool(options.workers, (pool) =>
    analyze(pool, question, controlOf(options)),
  );
  warnOfEmptyFilter(scenario, analysis, options);
  if (!wantsOverall(options, analysis.placements)) return analysis;
  const overall = await withPool(options.workers, (pool) =>
    measureOverall(pool, question, analysis, controlOf(options)),
  );
  return { ...analysis, overall };
}

/** The placement that an analysis shows. */
export function inspectionOf(
  { network, settings }: OpenScenario,
  adversaries: string[],
): Inspection {
  return { topology: network.topology, settings, adversaries };
}

export function likeliestObservations(
  inspection: Inspection,
  limit: number,
  options: ScenarioOptions,
) {
  return withPool(options.workers, (pool) =>
    listObservations(pool, inspection, { limit, folded: true }, controlOf(options)),
  );
}

/** Hands over each observation as it is found: a real snapshot has too many to hold. */
export function visitObservations(
  inspection: Inspection,
  visit: (seen: RankedObservation<string>, record: () => ObservationRecord) => void,
  control: JobControl = {},
): void {
  const { graph, view } = study(inspection.topology, inspection);
  const idOf = (node: number) => graph.ids[node];
  const visitNamed = (seen: RankedObservation, posterior: Suspect[]) => {
    const { probability, entropy, suspects } = seen;
    const named = { ...mapObservation(seen, idOf), probability, entropy, suspects };
    visit(named, () => ({
      ...named,
      posterior: Object.fromEntries(posterior.map((one) => [idOf(one.node), one.probability])),
    }));
  };
  const measure = inspection.settings.entropy;
  const advance = control.onProgress && followListing(weighListing(view, measure), control);
  for (let part = 0; part < view.parts; part++)
    forEachObservation(view, part, measure, visitNamed, advance);
}

/** A part can take many seconds to list, so progress goes column by column. */
function followListing(total: number, control: JobControl) {
  const report = paced(beginStage('Listing observations', control));
  let listed = 0;
  return (weight: number) => {
    listed += weight;
    report(Math.min(1, listed / total));
  };
}

export function allObservations(inspection: Inspection): ObservationRecord[] {
  const records: ObservationRecord[] = [];
  let held = 0;
  visitObservations(inspection, ({ suspects }, record) => {
    held += suspects;
    if (held > MAX_SUSPECTS_HELD) {
      throw new InputError(
        `The observations name over ${formatCount(MAX_SUSPECTS_HELD)} suspects in all, too many to hold. anonscope analyze --observations prints them as they are found.`,
      );
    }
    records.push(record());
  });
  return records;
}
