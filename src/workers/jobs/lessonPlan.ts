import { sum } from '../../engine/arrays';
import type { Received } from '../../engine/homework/handIn';
import { isAboutMixes, type Lesson, type LessonStep } from '../../engine/lessons/lesson';
import { variantOf } from '../../engine/lessons/lessonFile';
import { TRIALS } from '../../engine/lessons/variants';
import { growTopology } from '../../engine/scenario/additions';
import type { Scenario } from '../../engine/scenario/scenario';
import type { PlannedStage, Step } from '../plan';
import { LARGE_NODES, timeGroups } from './foresee';
import type { Instruments } from './lessonReadings';
import { analysisStep, passStep, preparingSteps, sybilSteps, withSharedWork } from './steps';

/** Stands for a step on a small network, which is not worth timing. */
const QUICK_SECONDS = 0.02;

/** The variants that a check tries. */
export function trialsOf(lesson: Lesson): Lesson[] {
  return lesson.steps.some(({ drawn }) => drawn.length > 0)
    ? Array.from({ length: TRIALS }, (_, trial) => variantOf(lesson, trial))
    : [lesson];
}

/** The different forms that one step takes in these variants. */
export function formsOf(variants: Lesson[], index: number): LessonStep[] {
  const forms = new Map(variants.map(({ steps }) => [steps[index].drawn.join(), steps[index]]));
  return [...forms.values()];
}

/** Also gives the likely seconds of each step, in all its forms. */
export async function planCheck(instruments: Instruments, variants: Lesson[]) {
  const forms = variants[0].steps.map((_, index) => formsOf(variants, index));
  const timed = await timeForms(instruments, forms, { listsObservations: true });
  return {
    plan: planFor('checking', timed),
    seconds: timed.map((seconds, index) => seconds + QUICK_SECONDS * forms[index].length),
  };
}

export async function planMarking(instruments: Instruments, lesson: Lesson, pile: Received[]) {
  const students = pile.flatMap((one) => ('handIn' in one ? one.handIn.student : []));
  // The first few show whether students differ in a step.
  const variants = students.slice(0, TRIALS).flatMap((student) => {
    try {
      return variantOf(lesson, student);
    } catch {
      // The hand-in's row gives the cause.
      return [];
    }
  });
  const forms = lesson.steps.map(({ questions, challenge }, index) => {
    const seen = challenge || questions.length > 0 ? formsOf(variants, index) : [];
    return seen.length > 1 || challenge ? students.map(() => seen[0]) : seen;
  });
  return planFor('marking', await timeForms(instruments, forms, { listsObservations: false }));
}

function planFor(stage: PlannedStage['stage'], timed: number[]): PlannedStage[] {
  const seconds = sum(timed);
  return seconds > 0 ? [{ stage, seconds, isUneven: true }] : [];
}

/** By step: the seconds that it takes on large networks. Its first form stands for the others. */
async function timeForms(
  instruments: Instruments,
  forms: LessonStep[][],
  { listsObservations }: { listsObservations: boolean },
): Promise<number[]> {
  const groups: Step[][] = [];
  for (const [first, ...others] of forms) {
    const work: Step[] = [];
    for (const scenario of first ? scenariosOf(first) : []) {
      const topology = await largeTopologyOf(instruments, scenario);
      if (!topology) continue;
      const subject = { ...scenario, topology };
      work.push(...sybilSteps(subject), ...preparingSteps(subject), analysisStep(subject));
      if (listsObservations) work.push(passStep('observations', subject));
    }
    // A step that varies finds the routes of another form in the workers.
    const earlier = others.length > 0 ? [] : groups.flat();
    groups.push(withSharedWork([...earlier, ...work]).slice(withSharedWork(earlier).length));
  }
  const timed = await timeGroups(instruments.pool, groups, instruments);
  return timed.map((seconds, index) => seconds * forms[index].length);
}

function scenariosOf(step: LessonStep): Scenario[] {
  if (isAboutMixes(step)) return [];
  const cases = [...step.cases.values()].map(({ scenario }) => scenario);
  return [step.scenario, ...cases, step.challenge?.solution ?? []].flat();
}

/** Null for a small network, and for one that cannot be set up, which its step reports. */
async function largeTopologyOf({ load, signal }: Instruments, scenario: Scenario) {
  try {
    const { topology } = await load(scenario);
    const grown = growTopology(topology, scenario.additions, scenario.settings);
    return grown.ids.length > LARGE_NODES ? grown : null;
  } catch {
    signal?.throwIfAborted();
    return null;
  }
}
