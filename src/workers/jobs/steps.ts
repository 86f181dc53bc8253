// What each job will do, in the units that `foresee` can time.
import { serialOf } from '../../engine/memo';
import type { LinkedSettings } from '../../engine/questions/linked';
import { WATCHERS_TRIED } from '../../engine/questions/watchers';
import { adversaryCount, isSized } from '../../engine/scenario/adversaries';
import { placementsOf } from '../../engine/scenario/pooling';
import { CLIENTS } from '../../engine/schemes/lightning/assumptions';
import { routingOf, schemeOf } from '../../engine/schemes/registry';
import type { Stage, Step } from '../plan';
import type { Question } from './analyze';
import { greedyLinksOf, PREPARING } from './sybils';

/** The time of each stage, as a multiple of an analysis's pass. */
const PASSES = { observations: 1.5, exposure: 1, node: 0.8, alone: 2, betweenness: 0.6 };

const hasRoutes = ({ settings }: Question) => schemeOf(settings).capabilities.sourceRouted;

export function sybilSteps(subject: Question): Step[] {
  const { settings } = subject;
  const links = greedyLinksOf(settings);
  if (links < 2 || !hasRoutes(subject)) return [];
  const sybil = settings.sybils * (1 + links / PREPARING);
  return [{ stage: 'sybils', subject, units: { sybil }, lanes: 1 }];
}

/** What comes before any answer: the routes, and the choice of adversaries. */
export function preparingSteps(subject: Question): Step[] {
  const routes: Step = { stage: 'routes', subject, units: { missingRoutes: 1 } };
  return [...(hasRoutes(subject) ? [routes] : []), ...choosingSteps(subject)];
}

/** A set of adversaries that is within so many nodes of the one before takes this much of a pass. */
const CLICK = { nodes: 8, pass: 0.1 };

/** Runs that differ only in their adversaries share their routes, and revise each other's tallies. */
export function withSharedWork(steps: Step[]): Step[] {
  const latest = new Map<string, Question>();
  return steps.flatMap((step) => {
    const { stage, subject, units } = step;
    const key = JSON.stringify([stage, serialOf(subject.topology), subject.settings]);
    const before = latest.get(key);
    latest.set(key, subject);
    if (before && stage === 'routes') return [];
    const isRevised = before && stage === 'analysis' && units.pass === 1 && hasRoutes(subject);
    const isClick = isRevised && changesBetween(before, subject) <= CLICK.nodes;
    return isClick ? { ...step, units: { pass: CLICK.pass } } : step;
  });
}

/** How many nodes are adversaries in only one of the two. Infinite where that is not known yet. */
function changesBetween(
  { adversaries: one, topology }: Question,
  { adversaries: other }: Question,
) {
  if (Array.isArray(one) && Array.isArray(other))
    return 2 * new Set([...one, ...other]).size - one.length - other.length;
  if (!isSized(one) || !isSized(other) || one.by !== other.by) return Infinity;
  const nodes = topology.ids.length;
  return Math.abs(adversaryCount(one, nodes) - adversaryCount(other, nodes));
}

function choosingSteps(question: Question): Step[] {
  const { topology, settings, adversaries } = question;
  if (Array.isArray(adversaries)) return [];
  const choosing = { stage: 'adversaries', lanes: 1 } as const;
  if (adversaries.by === 'greedy') {
    const pick = adversaryCount(adversaries, topology.ids.length);
    // Picks get quicker, and one that is a third of the way in takes about the mean.
    const midway = { by: 'degree', count: Math.ceil(pick / 3) } as const;
    const subject = { ...question, adversaries: midway };
    return [{ ...choosing, subject, units: { pick }, isUneven: true }];
  }
  if (adversaries.by !== 'betweenness') return [];
  const subject = { ...question, settings: routingOf(settings) };
  const pass: Step = { ...choosing, subject, units: { pass: PASSES.betweenness } };
  if (hasRoutes(question)) return [{ ...pass, subject: question }];
  return [{ stage: 'routes', subject, units: { missingRoutes: 1 } }, pass];
}

/** Placements on networks of their own each need routes of their own. */
function ownRoutes(question: Question): number {
  const { redraw, sybils } = question.settings;
  const placements = placementsOf(question);
  return hasRoutes(question) && placements > 1 && (redraw === 'yes' || sybils > 0) ? placements : 0;
}

export function analysisStep(subject: Question): Step {
  const units = { pass: placementsOf(subject), routes: ownRoutes(subject) };
  return { stage: 'analysis', subject, units };
}

export function overallStep(subject: Question): Step {
  const placements = placementsOf(subject);
  const pass = subject.settings.entropy === 'shannon' ? 0 : placements;
  const units = placements > 1 ? { pooledOverall: placements } : { overall: 1 };
  const all = { ...units, pass, routes: ownRoutes(subject) };
  return { stage: 'overall', subject, units: all, lanes: placements };
}

export function passStep(stage: Stage & keyof typeof PASSES, subject: Question): Step {
  return { stage, subject, units: { pass: PASSES[stage] } };
}

export function watchersStep(question: Question): Step {
  if (hasRoutes(question)) return passStep('alone', question);
  const subject = { ...question, adversaries: { by: 'random', count: 1 } as const };
  return { stage: 'alone', subject, units: { pass: WATCHERS_TRIED } };
}

export function suggestionSteps(subject: Question, count: number): Step[] {
  const units = { routes: count, pass: count * PASSES.node };
  return [passStep('exposure', subject), { stage: 'channels', subject, units, lanes: count }];
}

/** The present client's routes are known by then. */
export function clientsStep(subject: Question): Step {
  const clients = Object.keys(CLIENTS).length;
  const units = { routes: clients - 1, pass: clients * PASSES.node };
  return { stage: 'clients', subject, units, isUneven: true };
}

/** Every node is tried beside the adversaries, and then alone. */
export function worthStep(subject: Question): Step {
  return { stage: 'worth', subject, units: { pick: 2 }, lanes: 1 };
}

/** About two groups are measured for each that is listed. Without routes, each takes very little. */
export function groupsStep(subject: Question, limit: number): Step {
  const units = { pooledOverall: hasRoutes(subject) ? 2 * limit : 0 };
  return { stage: 'groups', subject, units, isUneven: true };
}

export function linkingSteps(question: Question, linked: LinkedSettings): Step[] {
  const subject = { ...question, linked };
  return [
    passStep('exposure', subject),
    { stage: 'learning', subject, units: { learning: 1 }, lanes: 1 },
    { stage: 'trials', subject, units: { trials: 1 } },
  ];
}
