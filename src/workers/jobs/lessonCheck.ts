import { messageOf } from '../../engine/errors';
import { type Claim, holds, measuresIn, readingOf } from '../../engine/lessons/claims';
import {
  changesNotOffered,
  isAboutMixes,
  type Lesson,
  type LessonStep,
} from '../../engine/lessons/lesson';
import { isRoundingOf, type Line } from '../../engine/lessons/markup';
import { formatReading, parseMeasure } from '../../engine/lessons/measures';
import type { Scenario } from '../../engine/scenario/scenario';
import { type Instruments, takeReadings } from './lessonReadings';

/** Runs every step, and lists each place where the lesson and the engine disagree. */
export async function checkLesson(instruments: Instruments, lesson: Lesson): Promise<string[]> {
  const faults: string[] = [];
  for (const [index, step] of lesson.steps.entries()) {
    const report = (fault: string) => faults.push(`Step ${index + 1}: ${fault}`);
    await checkStep(instruments, step, report).catch((error) => {
      instruments.signal?.throwIfAborted();
      report(messageOf(error));
    });
  }
  return faults;
}

async function checkStep(
  instruments: Instruments,
  step: LessonStep,
  report: (fault: string) => void,
) {
  const { scenario, prediction, challenge } = step;
  const checkQuotes = async (now: Scenario, lines: Line[]) => {
    const quotes = lines.flat().filter((span) => span.kind === 'quote');
    const readings = await takeReadings(
      instruments,
      step,
      now,
      quotes.map(({ measure }) => measure),
    );
    for (const quote of quotes) {
      const exact = readingOf(quote.measure, readings);
      if (isRoundingOf(quote, exact)) continue;
      report(
        `The text says "${quote.text}", but ${quote.measure.text} is ${formatReading(quote.measure, exact)}.`,
      );
    }
  };
  const judge = async (now: Scenario, claims: Claim[]) => {
    const readings = await takeReadings(instruments, step, now, claims.flatMap(measuresIn));
    return claims.map((claim) => holds(claim, readings));
  };

  const basic = parseMeasure(isAboutMixes(step) ? 'mix.predicted' : 'suspects', []);
  const readings = await takeReadings(instruments, step, scenario, [basic, ...step.figures]);
  if (step.observation && Number.isNaN(readingOf(basic, readings))) {
    report('Its observation cannot happen, or is not among the likeliest.');
  }
  await checkQuotes(scenario, step.text);
  if (prediction) {
    const { question, choices, explanation } = prediction;
    await checkQuotes(scenario, [
      question,
      ...choices.flatMap(({ text, feedback }) => [text, feedback]),
      ...explanation,
    ]);
    (
      await judge(
        scenario,
        choices.map(({ claim }) => claim),
      )
    ).forEach((isTrue, index) => {
      if (isTrue === choices[index].isRight) return;
      report(
        `Choice ${index + 1} is marked ${isTrue ? 'wrong' : 'right'}, but its claim is ${isTrue}.`,
      );
    });
  }
  if (challenge) {
    const { goals, hint, solution, explanation } = challenge;
    const claims = goals.map(({ claim }) => claim);
    await checkQuotes(scenario, [...goals.map(({ text }) => text), hint]);
    await checkQuotes(solution, explanation);
    if (!(await judge(scenario, claims)).includes(false))
      report('The challenge is solved at the start.');
    (await judge(solution, claims)).forEach((isMet, index) => {
      if (!isMet) report(`The solution misses goal ${index + 1}.`);
    });
    for (const part of changesNotOffered(step, solution)) {
      report(`The solution changes "${part}", for which the step has no control.`);
    }
  }
}
