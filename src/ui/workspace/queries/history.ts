import { createContext, useMemo, useState } from 'react';
import { counted, formatShare } from '../../../engine/format';
import { nameIn } from '../../../engine/graph/nodeNames';
import type { Topology } from '../../../engine/graph/topology';
import type { Parameter } from '../../../engine/parameters';
import { chancesOf, schemeOf } from '../../../engine/schemes/registry';
import { PARAMETERS, type SettingName, type Settings } from '../../../engine/schemes/settings';
import { describeAdversaries } from '../../../report/results/provenance';
import type { Analysis } from '../../../workers/jobs/analyze';
import { lineageOf } from '../document';
import { useScenario, useWorkspace } from '../workspace';
import { type TitledQuestion, useAnalysis, useShownResult } from './analysis';

export interface Result {
  /** What changed since the result before, in a word or two. */
  label: string;
  analysis: Analysis;
  /** Quick changes of one kind make one box. */
  kind: string;
  /** Held weakly, so that old boxes keep no large network alive. */
  asked: Omit<Asked, 'topology'> & { topology: WeakRef<Topology> };
}

interface Asked extends TitledQuestion {
  askedAtMs: number;
  lineage: symbol;
}

const MOST_RESULTS = 4;
const BURST_MS = 700;
const SHORT_LABEL = 12;
const NO_RESULTS: Result[] = [];

/** The latest results on this network, oldest first. The last is an estimate for as long as that is shown. */
export const HistoryContext = createContext<Result[]>([]);

export function useRecordedHistory(): Result[] {
  const workspace = useWorkspace();
  const lineage = useScenario(({ network }) => lineageOf(network));
  const { run } = useAnalysis();
  const { shown, isStale } = useShownResult();
  const askedAtMs = useMemo(() => (run ? performance.now() : 0), [run]);
  const [kept, keep] = useState({ workspace, results: [] as Result[] });
  const earlier = kept.workspace === workspace ? kept.results : NO_RESULTS;
  const current = isStale ? null : shown;
  const results = useMemo(() => {
    if (!current || earlier.at(-1)?.analysis === current.analysis) return earlier;
    return withResult(earlier, { ...current.asked, askedAtMs, lineage }, current.analysis);
  }, [earlier, current, askedAtMs, lineage]);
  if (current && !current.isEstimate && results !== kept.results) keep({ workspace, results });
  return results;
}

function withResult(results: Result[], asked: Asked, analysis: Analysis): Result[] {
  const after = (earlier: Result[]): Result[] => {
    const last = earlier.at(-1);
    const change = last ? describeChange(last, asked, analysis) : { kind: 'first', label: 'Start' };
    const result = { analysis, asked: { ...asked, topology: new WeakRef(asked.topology) } };
    if (change) return [...earlier, { ...result, ...change }].slice(-MOST_RESULTS);
    return earlier.map((other) => (other === last ? { ...other, ...result } : other));
  };
  const last = results.at(-1);
  // Picking the same network again gives the same topology, under a new lineage.
  const isSameNetwork =
    last?.asked.lineage === asked.lineage || last?.asked.topology.deref() === asked.topology;
  if (!isSameNetwork) return after([]);
  const isBurst =
    last &&
    asked.askedAtMs - last.asked.askedAtMs < BURST_MS &&
    describeChange(last, asked, analysis)?.kind === last.kind;
  return after(isBurst ? results.slice(0, -1) : results);
}

function describeChange(before: Result, asked: Asked, analysis: Analysis) {
  const was = before.asked;
  if (was.topology.deref() === asked.topology) return describeChoice(before, asked, analysis);
  if (was.networkTitle !== asked.networkTitle)
    return { kind: asked.networkTitle, label: asked.networkTitle };
  // Sybils join anew when settings or adversaries change, which makes a new topology too.
  const haveRejoined =
    was.settings.sybils + asked.settings.sybils > 0 &&
    (was.settings !== asked.settings || was.adversaries !== asked.adversaries);
  const choice = haveRejoined && describeChoice(before, asked, analysis);
  return choice || { kind: 'edit', label: 'Network changed' };
}

/** A box has room to name one change, and must not pass for the result of that one alone. */
function describeChoice(before: Result, asked: Asked, analysis: Analysis) {
  const [first, ...others] = describeSettingsChanges(before.asked.settings, asked.settings);
  const ofAdversaries = describeAdversariesChange(before, asked, analysis);
  if (!first) return ofAdversaries;
  // Under new settings the same rule may choose other nodes, which is no second change.
  const isRechosen = JSON.stringify(before.asked.adversaries) !== JSON.stringify(asked.adversaries);
  if (others.length === 0 && !(isRechosen && ofAdversaries)) return first;
  return { kind: `${first.kind} and more`, label: `${first.label}, other changes` };
}

function describeSettingsChanges(before: Settings, after: Settings) {
  const ofRules = describeRulesChange(before, after);
  if (ofRules) return [ofRules];
  const names = Object.keys(PARAMETERS) as SettingName[];
  return names
    .filter((name) => before[name] !== after[name])
    .map((name) => ({
      kind: PARAMETERS[name].kind === 'choice' ? `${name} ${after[name]}` : name,
      label: describeSetting(name, after),
    }));
}

function describeAdversariesChange(before: Result, asked: Asked, { adversaries }: Analysis) {
  const [had, has] = [new Set(before.analysis.adversaries), new Set(adversaries)];
  const added = adversaries.filter((id) => !had.has(id));
  const removed = before.analysis.adversaries.filter((id) => !has.has(id));
  if (added.length + removed.length === 0) return null;
  if (!Array.isArray(asked.adversaries)) {
    return { kind: asked.adversaries.by, label: describeAdversaries(asked.adversaries) };
  }
  const named = (ids: string[]) =>
    ids.length === 1 ? nameIn(asked.topology, ids[0]) : counted(ids.length, 'node');
  if (removed.length === 0) return { kind: 'click', label: `+${named(added)}` };
  if (added.length === 0) return { kind: 'click', label: `−${named(removed)}` };
  return { kind: 'click', label: describeAdversaries(adversaries) };
}

function describeRulesChange(before: Settings, after: Settings) {
  const { rules, label } = schemeOf(after);
  if (!rules) return null;
  const was = schemeOf(before);
  if (label !== was.label) return { kind: 'rules', label };
  if (
    JSON.stringify(rules.rules) !== JSON.stringify(was.rules?.rules) ||
    !rules.visible !== !was.rules?.visible
  ) {
    return { kind: 'rules', label: 'Rules changed' };
  }
  const earlier = chancesOf(before);
  const chance = chancesOf(after).find(({ value }, at) => value !== earlier[at]?.value);
  return chance && { kind: chance.name, label: `${chance.key} ${chance.value}` };
}

function describeSetting(name: SettingName, settings: Settings): string {
  const parameter: Parameter = PARAMETERS[name];
  const value = settings[name];
  if (parameter.kind === 'choice') return parameter.choices[value];
  const subject = parameter.label.length <= SHORT_LABEL ? parameter.label : name;
  if (typeof value === 'string' || parameter.kind === 'text') return `${subject} ${value}`;
  if (parameter.unit === 'share') return `${subject} ${formatShare(value)}`;
  return parameter.unit ? `${value.toLocaleString('en')} ${parameter.unit}` : `${subject} ${value}`;
}
