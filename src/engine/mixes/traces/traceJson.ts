import { InputError } from '../../errors';
import type { Trace } from '../trace';
import { buildTrace, type Round } from './buildTrace';
import { VERSION } from './traceToJson';

type Check = (value: unknown) => boolean;

const isName: Check = (value) =>
  (typeof value === 'string' && value !== '') || Number.isSafeInteger(value);
const isIndex: Check = (value) => Number.isInteger(value) && Number(value) >= 0;
const isIndexOrAll: Check = (value) => value === null || isIndex(value);
const isWeight: Check = (value) => Number.isFinite(value) && Number(value) >= 0;
const tupleOf =
  (...checks: Check[]): Check =>
  (value) =>
    Array.isArray(value) && value.length === checks.length && checks.every((ok, i) => ok(value[i]));

/** What each item of a round's lists must be. */
const ITEMS: Record<Exclude<keyof Round, 'label'>, [Check, string]> = {
  senders: [isName, 'a name'],
  receivers: [isName, 'a name'],
  weights: [(row) => Array.isArray(row) && row.every(isWeight), 'a row of numbers, none negative'],
  edges: [tupleOf(isIndex, isIndexOrAll, isIndexOrAll, isWeight), '[round, input, output, weight]'],
  known: [tupleOf(isIndex, isIndex), '[input, output]'],
  truth: [tupleOf(isIndex, isIndex), '[round, input]'],
};

export function traceFromJson(value: unknown): Trace {
  const { version = VERSION, rounds, target }: Record<string, unknown> = Object(value);
  if (Number(version) !== VERSION) {
    throw new InputError(
      `The trace has version ${quote(version)}, and this anonscope reads ${VERSION}. Update it.`,
    );
  }
  if (!Array.isArray(rounds)) {
    throw new InputError('A trace needs "rounds": a list of {"senders": […], "receivers": […]}.');
  }
  return buildTrace(rounds.map(readRound), isName(target) ? String(target) : null);
}

function readRound(value: unknown, t: number): Round {
  const round = Object(value);
  for (const [field, [isValid, expected]] of Object.entries(ITEMS)) {
    const list = round[field] ?? null;
    if (list === null && field !== 'senders' && field !== 'receivers') continue;
    if (!Array.isArray(list)) throw new InputError(`Round ${t} needs "${field}" to be a list.`);
    const bad = list.findIndex((item) => !isValid(item));
    if (bad >= 0) {
      throw new InputError(
        `Round ${t}: item ${bad} of "${field}" must be ${expected}, not ${quote(list[bad])}.`,
      );
    }
  }
  const label = round.label ?? undefined;
  if (label !== undefined && !isName(label)) {
    throw new InputError(
      `Round ${t}: "label" must be a name or a whole number, not ${quote(label)}.`,
    );
  }
  return {
    ...round,
    label: label?.toString(),
    senders: round.senders.map(String),
    receivers: round.receivers.map(String),
  };
}

function quote(value: unknown): string {
  return String(JSON.stringify(value)).slice(0, 60);
}
