import { sum } from '../../engine/arrays';
import { messageOf } from '../../engine/errors';
import { quoted } from '../../engine/files/text';
import { answersShown, idleVariations } from '../../engine/homework/slips';
import { readingOf } from '../../engine/lessons/claims';
import { changesNotOffered } from '../../engine/lessons/differences';
import {
  type Challenge,
  isAboutMixes,
  type Lesson,
  type LessonStep,
  linesOf,
  measuresOfStep,
  type Situation,
} from '../../engine/lessons/lesson';
import { brokenMarks, isRoundingOf, type Line, measuresOf } from '../../engine/lessons/markup';
import { formatReading, parseMeasure } from '../../engine/lessons/measures';
import { mapObservation } from '../../engine/model/observation';
import type { Scenario } from '../../engine/scenario/scenario';
import { beginStage, type JobControl } from '../job';
import { announce } from './foresee';
import { formsOf, planCheck, trialsOf } from './lessonPlan';
import { type Instruments, judge, takeReadings, topologyOf } from './lessonReadings';

const MOST_NODES_LISTED = 30;

/** Runs every step, and lists each place where the lesson and the engine disagree. */
export async function checkLesson(
  instruments: Instruments,
  lesson: Lesson,
  control: JobControl = {},
): Promise<string[]> {
  const variants = trialsOf(lesson);
  const { plan, seconds } = await planCheck(instruments, variants);
  announce(plan, control);
  const report = beginStage('Checking the lesson', control, 'checking');
  const faults: string[] = [];
  const causes = new Set<string>();
  for (const [index, first] of lesson.steps.entries()) {
    const lines = [...linesOf(first), ...(first.challenge?.explanation ?? [])];
    faults.push(...lines.flatMap(brokenMarks).map((fault) => `Step ${index + 1}: ${fault}`));
    const slips = [...answersShown(first), ...idleVariations(variants, index)];
    faults.push(...slips.map((slip) => `Step ${index + 1}: ${slip}`));
    const steps = formsOf(variants, index);
    for (const [tried, step] of steps.entries()) {
      const passed = sum(seconds.slice(0, index)) + (seconds[index] * tried) / steps.length;
      report(passed / sum(seconds));
      const { unknown, others } = await checkStep(instruments, step);
      // Later steps inherit a misspelt node, which is named only where it first appears.
      const found = [...unknown.filter((cause) => !causes.has(cause)), ...others];
      for (const cause of unknown) causes.add(cause);
      const variant = step.drawn.length > 0 ? `, with ${step.drawn.join(', ')}` : '';
      faults.push(...found.map((fault) => `Step ${index + 1}${variant}: ${fault}`));
      if (unknown.length + others.length > 0) break;
    }
  }
  return [...new Set(faults)];
}

/** An unknown node or an impossible observation spoils the numbers, so they are then left out. */
async function checkStep(instruments: Instruments, step: LessonStep) {
  try {
    const unknown = isAboutMixes(step) ? [] : await unknownNodes(instruments, step);
    return { unknown, others: unknown.length > 0 ? [] : await disagreements(instruments, step) };
  } catch (error) {
    instruments.signal?.throwIfAborted();
    return { unknown: [], others: [messageOf(error)] };
  }
}

async function unknownNodes(instruments: Instruments, step: LessonStep): Promise<string[]> {
  const faults: string[] = [];
  const check = async ({ scenario, observation }: Situation, measured: string[]) => {
    const { ids } = await topologyOf(instruments, scenario);
    const passed: string[] = [];
    if (observation) mapObservation(observation, (id) => passed.push(id));
    const named = {
      'The adversary': Array.isArray(scenario.adversaries) ? scenario.adversaries : [],
      'The observed node': passed,
      'The measured node': measured,
    };
    const advice = ids.length <= MOST_NODES_LISTED ? ` Its nodes are ${ids.join(', ')}.` : '';
    for (const [role, nodes] of Object.entries(named)) {
      for (const node of nodes.filter((id) => !ids.includes(id))) {
        faults.push(`${role} ${quoted(node)} is not in the network.${advice}`);
      }
    }
  };
  const measures = measuresOfStep(step);
  const measuredIn = (name: string | null) =>
    measures.flatMap(({ node, caseName }) => (caseName === name ? (node ?? []) : []));
  const solution = step.challenge?.solution;
  // A goal may be about a node that only the solution draws.
  await check(step, solution ? [] : measuredIn(null));
  if (solution) await check({ scenario: solution, observation: null }, measuredIn(null));
  for (const [name, situation] of step.cases) await check(situation, measuredIn(name));
  return faults;
}

async function disagreements(instruments: Instruments, step: LessonStep): Promise<string[]> {
  const { scenario, prediction, questions, challenge } = step;
  const basic = parseMeasure(isAboutMixes(step) ? 'mix.predicted' : 'suspects', []);
  const answers = questions.flatMap(({ answer }) => answer ?? []);
  const measures = [basic, ...step.figures, ...answers];
  const readings = await takeReadings(instruments, step, scenario, measures);
  if (step.observation && Number.isNaN(readingOf(basic, readings))) {
    return ['Its observation cannot happen, or is not among the likeliest.'];
  }
  const faults = await wrongNumbers(instruments, step, scenario, linesOf(step));
  for (const answer of answers.filter((one) => Number.isNaN(readingOf(one, readings)))) {
    faults.push(`The question on ${answer.text} has no answer.`);
  }
  // A student's copy has no claims.
  const choices = prediction?.choices.filter(({ claim }) => claim.length > 0) ?? [];
  (await judge(instruments, step, scenario, choices)).forEach((isTrue, index) => {
    if (isTrue === choices[index].isRight) return;
    faults.push(
      `Choice ${index + 1} is marked ${isTrue ? 'wrong' : 'right'}, but its claim is ${isTrue}.`,
    );
  });
  return challenge ? [...faults, ...(await challengeFaults(instruments, step, challenge))] : faults;
}

async function wrongNumbers(
  instruments: Instruments,
  step: LessonStep,
  now: Scenario,
  lines: Line[],
): Promise<string[]> {
  const readings = await takeReadings(instruments, step, now, measuresOf(lines));
  return lines.flat().flatMap((span) => {
    if (!('measure' in span)) return [];
    const { measure, text } = span;
    const exact = readingOf(measure, readings);
    if (span.kind === 'reading') return Number.isNaN(exact) ? `${measure.text} has no value.` : [];
    if (isRoundingOf(span, exact)) return [];
    return `The text says "${text}", but ${measure.text} is ${formatReading(measure, exact)}.`;
  });
}

async function challengeFaults(
  instruments: Instruments,
  step: LessonStep,
  { goals, solution, explanation }: Challenge,
): Promise<string[]> {
  const isOpen = (await judge(instruments, step, step.scenario, goals)).includes(false);
  const faults = isOpen ? [] : ['The challenge is solved at the start.'];
  if (!solution) return faults;
  for (const part of changesNotOffered(step, solution)) {
    const lack = step.ranges.has(part) ? 'beyond its range' : 'for which the step has no control';
    faults.push(`The solution changes "${part}", ${lack}.`);
  }
  (await judge(instruments, step, solution, goals)).forEach((isMet, index) => {
    if (!isMet) faults.push(`The solution misses goal ${index + 1}.`);
  });
  return [...faults, ...(await wrongNumbers(instruments, step, solution, explanation))];
}
