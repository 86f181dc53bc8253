import type { Topology } from '../engine/graph/topology';
import type { LinkedSettings } from '../engine/questions/linked';
import type { Adversaries } from '../engine/scenario/adversaries';
import type { Settings } from '../engine/schemes/settings';

/** The stages of jobs that a plan can name. */
export type Stage =
  | 'sybils'
  | 'routes'
  | 'adversaries'
  | 'analysis'
  | 'overall'
  | 'observations'
  | 'exposure'
  | 'node'
  | 'alone'
  | 'channels'
  | 'clients'
  | 'worth'
  | 'groups'
  | 'learning'
  | 'trials'
  | 'sweep'
  | 'marking'
  | 'checking'
  | 'inference'
  | 'sampling'
  | 'comparison';

export interface PlannedStage {
  stage: Stage;
  seconds: number;
  /** Set where its pace changes as it goes, so that the plan is the better guide at first. */
  isUneven?: boolean;
}

/** The pieces of work that can be timed beforehand. */
export type Unit = UnitOnView | 'routes' | 'missingRoutes' | 'sybil';
export type UnitOnView = 'pass' | 'overall' | 'pooledOverall' | 'pick' | 'learning' | 'trials';

/** What the time of a unit depends on, beside the topology. */
export interface Timed {
  settings: Settings;
  adversaries: Adversaries;
  /** For the unit 'trials'. */
  linked?: LinkedSettings;
}

/** A stage before it is timed: so many units of work on one subject. */
export interface Step extends Omit<PlannedStage, 'seconds'> {
  subject: Timed & { topology: Topology };
  units: Partial<Record<Unit, number>>;
  /** The most workers that can share it. */
  lanes?: number;
}
