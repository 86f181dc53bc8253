import type { InputFile } from '../../engine/files/unpack';
import { closeAttack, type OnStep, openAttack } from '../../engine/mixes/attack';
import * as comparison from '../../engine/mixes/comparison';
import type { Disclosure } from '../../engine/mixes/disclosure';
import type { MixSettings } from '../../engine/mixes/mixScenario';
import { linkGraphOf, problemOf, type Question } from '../../engine/mixes/problem';
import { summarise } from '../../engine/mixes/results/summary';
import { type Draws, runChain, Samples } from '../../engine/mixes/sampler/sampling';
import type { Trace } from '../../engine/mixes/trace';
import { simulateTrace } from '../../engine/mixes/traces/simulate';

export interface StepProgress {
  done: number;
  preview: Disclosure | null;
}

type Report = (progress: StepProgress) => unknown;
type Request = Question & { marginals: boolean; previews: boolean };
type TraceFile = { format: 'json' | 'csv'; isSimulated: boolean };

const REPORT_EVERY_MS = 100;
/** Previews wait this many times their own cost, so that they take a small share of the time. */
const PREVIEW_REST = 6;

export function simulate(_: null, settings: MixSettings): Trace {
  return simulateTrace(settings);
}

/** Also refuses a trace that has no possible matching. */
export async function readTrace(_: null, file: InputFile): Promise<Trace> {
  const files = await import('../../engine/mixes/traces/traceFiles');
  const trace = await files.readTrace(file);
  linkGraphOf(trace);
  return trace;
}

export async function writeTrace(
  trace: Trace,
  { format, isSimulated }: TraceFile,
): Promise<string> {
  return (await import('../../engine/mixes/traces/traceFiles')).writeTrace(
    trace,
    format,
    isSimulated,
  );
}

export async function openTrace(_: null, file: File): Promise<Trace> {
  return readTrace(null, { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) });
}

/** A Blob crosses to the page without being copied. */
export async function traceBlob(trace: Trace, file: TraceFile): Promise<Blob> {
  return new Blob([await writeTrace(trace, file)]);
}

export async function guessesBlob(
  trace: Trace,
  { result, format, about }: { result: Disclosure; format: 'json' | 'csv'; about: string },
): Promise<Blob> {
  const { writeGuesses } = await import('../../report/results/disclosureFiles');
  return new Blob([writeGuesses(trace, result, format, about)]);
}

export { contactGraphOf as contactGraph } from '../../engine/mixes/results/contactGraph';

export function enter(trace: Trace, question: Question, report: Report) {
  return streamed(report, false, (onStep) => comparison.enter(trace, question, onStep));
}

export function open(trace: Trace, request: Request, report: Report) {
  return streamed(report, request.previews, (onStep) =>
    openAttack(problemOf(trace, request), request.marginals, onStep),
  );
}

export function chain(trace: Trace, request: Request & { index: number }, report: Report) {
  const problem = problemOf(trace, request);
  return streamed(report, request.previews, (onStep) =>
    runChain(problem, request.index, (done, drawsSoFar) =>
      // One unfinished chain is far too sure of itself to predict anything.
      onStep(done, () => ({
        ...summarise(problem, new Samples(problem, [drawsSoFar()])),
        predicted: null,
      })),
    ),
  );
}

export function close(trace: Trace, request: Request & { chains: Draws[] }) {
  return closeAttack(problemOf(trace, request), request.chains, request.marginals);
}

function streamed<T>(report: Report, previews: boolean, work: (onStep: OnStep) => T) {
  let [nextReport, nextPreview] = [0, 0];
  return work((done, makePreview) => {
    const before = performance.now();
    if (before < nextReport) return;
    const preview = previews && before >= nextPreview ? makePreview() : null;
    report({ done, preview });
    const after = performance.now();
    nextReport = after + REPORT_EVERY_MS;
    if (preview) nextPreview = after + PREVIEW_REST * (after - before);
  });
}
