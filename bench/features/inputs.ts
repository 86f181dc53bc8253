import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readNetwork } from '../../src/engine/files/readNetwork';
import { DEFAULT_MIX } from '../../src/engine/mixes/mixScenario';
import { traceToJson } from '../../src/engine/mixes/traces/traceToJson';
import { parseAdversaries } from '../../src/engine/scenario/adversaries';
import { DEFAULT_FOCUS } from '../../src/engine/scenario/focus';
import type { Network } from '../../src/engine/scenario/scenario';
import { graphOf } from '../../src/engine/schemes/graphOf';
import { DEFAULT_SETTINGS } from '../../src/engine/schemes/settings';
import { scenarioToJson } from '../../src/engine/storage/toJson';
import { simulate } from '../../src/workers/tasks/mixes';
import { snapshotFiles } from '../measure';
import type { Feature, Trial } from './table';

export interface Input {
  name: string;
  needsSnapshots?: boolean;
  /** Writes what the shells will open into the folder. */
  prepare(folder: string, feature: Feature): Promise<Pick<Trial, 'files' | 'options'>>;
}

function written(folder: string, name: string, json: unknown): string {
  writeFileSync(join(folder, name), JSON.stringify(json));
  return join(folder, name);
}

function savedScenario(folder: string, feature: Feature, network: Network, myNode?: string) {
  const { settings, adversaries = 'degree:1%', view = 'everyone' } = feature;
  const scenario = scenarioToJson({
    network,
    additions: [],
    settings: { ...DEFAULT_SETTINGS, ...settings },
    adversaries: parseAdversaries(adversaries),
    mix: DEFAULT_MIX,
    focus: { ...DEFAULT_FOCUS, view, myNode: myNode ? { id: myNode, name: myNode } : null },
  });
  return { files: [written(folder, 'scenario.json', scenario)] };
}

/** A saved scenario on the snapshot. My node is the first that has five neighbours. */
export const snapshot = (name: string, ...files: string[]): Input => ({
  name,
  needsSnapshots: true,
  async prepare(folder, feature) {
    const { topology } = await readNetwork(snapshotFiles(...files));
    const { ids, degree } = graphOf(topology, DEFAULT_SETTINGS);
    const network = { kind: 'custom', name, topology, positions: null } as const;
    return savedScenario(folder, feature, network, ids[degree.indexOf(5)]);
  },
});

export const generated = (spec: string): Input => ({
  name: spec,
  prepare: async (folder, feature) => savedScenario(folder, feature, { kind: 'generated', spec }),
});

export const preset = (figure: string): Input => ({
  name: `the preset ${figure}`,
  prepare: async () => ({ files: [], options: { figure } }),
});

export const trace = (users: number, rounds: number): Input => ({
  name: `${users} users, ${rounds} rounds`,
  async prepare(folder) {
    const settings = { ...DEFAULT_MIX.settings, users, rounds, roundSize: users / 10, seed: 5 };
    return { files: [written(folder, 'trace.json', traceToJson(simulate(null, settings)))] };
  },
});

/** An assignment of one question on a network of 200 nodes, and each student's answer. */
export const handIns = (students: number): Input => ({
  name: `${students} students`,
  async prepare(folder) {
    const title = 'Stems';
    const step = {
      title,
      text: 'Look at it.',
      scenario: {
        network: { kind: 'generated', spec: 'k-out:200:8' },
        settings: { scheme: 'dandelion++' },
        adversaries: { by: 'random', count: 20 },
      },
      vary: { pf: [0.5, 0.6, 0.7, 0.8, 0.9], seed: 'any' },
      questions: [{ text: 'What share is intercepted?', answer: 'intercepted', tolerance: '1%' }],
    };
    const lesson = { anonscope: 'lesson', version: 2, title, steps: [step] };
    const pile = Array.from({ length: students }, (_, student) =>
      written(folder, `${student}.json`, {
        ...{ anonscope: 'hand-in', version: 1, lesson: title, edition: 0, student: `s${student}` },
        answers: [{ step: 1, numbers: ['50%'] }],
      }),
    );
    return { files: [written(folder, 'lesson.json', lesson), ...pile] };
  },
});
