import { afterEach, expect, test, vi } from 'vitest';
import { FIRST_SCENARIO } from '../../src/engine/scenario/scenario';
import { scenarioFromJson } from '../../src/engine/storage/scenarioFile';
import { scenarioToJson } from '../../src/engine/storage/toJson';
import { hrefOf, parseRoute } from '../../src/ui/workspace/route';
import { createWorkspace } from '../../src/ui/workspace/workspace';
import { topologyOf } from '../support/topologies';

afterEach(() => vi.useRealTimers());

const idOf = (workspace) => workspace.state.getState().id;
const imported = (name = 'edges.csv') => ({
  kind: 'custom',
  name,
  topology: topologyOf([['a', 'b']]),
  positions: null,
});

test('two workspaces share nothing', () => {
  const [own, lesson] = [createWorkspace(FIRST_SCENARIO), createWorkspace(FIRST_SCENARIO)];
  lesson.change({ adversaries: ['Ada'] });
  lesson.screen.setState({ isEditing: true });
  expect(own.now()).toBe(FIRST_SCENARIO);
  expect(own.reach.getState().canUndo).toBe(false);
  expect(own.screen.getState().isEditing).toBe(false);
});

test('a gesture undoes as one step until it pauses, and a change ends what can be redone', () => {
  vi.useFakeTimers();
  const workspace = createWorkspace(FIRST_SCENARIO);
  const seed = () => workspace.now().settings.seed;
  for (const [value, pauseMs] of [
    [2, 100],
    [3, 2000],
    [4, 100],
    [5, 100],
  ]) {
    workspace.changeSettings({ seed: value }, 'seed');
    vi.advanceTimersByTime(pauseMs);
  }
  workspace.undo();
  expect(seed()).toBe(3);
  workspace.undo();
  workspace.undo();
  expect(workspace.now()).toBe(FIRST_SCENARIO);
  workspace.redo();
  expect(seed()).toBe(3);
  workspace.changeSettings({ seed: 9 }, 'seed');
  expect(workspace.reach.getState()).toEqual({ canUndo: true, canRedo: false });
  workspace.undo();
  expect(seed()).toBe(3);
});

test('work that holds a network of its own is never replaced, whatever the names', () => {
  const workspace = createWorkspace(FIRST_SCENARIO);
  const first = idOf(workspace);
  workspace.change({ network: imported() });
  workspace.change({ network: imported() }, { isEdit: true });
  expect(idOf(workspace)).toBe(first);
  workspace.change({ network: imported() });
  const second = idOf(workspace);
  expect(second).not.toBe(first);
  workspace.undo();
  expect(idOf(workspace)).toBe(first);
  workspace.redo();
  expect(idOf(workspace)).toBe(second);
});

test('nor is work that holds a trace', () => {
  const workspace = createWorkspace(FIRST_SCENARIO);
  const first = idOf(workspace);
  const { settings } = FIRST_SCENARIO.mix;
  workspace.change({ mix: { settings, trace: { name: 'trace.csv', trace: {} } } });
  workspace.changeMix({ observedRounds: 2 });
  expect(idOf(workspace)).toBe(first);
  workspace.change({ mix: { settings, trace: null } });
  expect(idOf(workspace)).not.toBe(first);
});

test('an added channel outlasts an edit, but not another network', () => {
  const additions = [{ kind: 'channel', between: ['a', 'b'] }];
  const workspace = createWorkspace({ ...FIRST_SCENARIO, additions });
  workspace.change({ network: imported() }, { isEdit: true });
  expect(workspace.now().additions).toEqual(additions);
  workspace.change({ network: imported() });
  expect(workspace.now().additions).toEqual([]);
});

test('the view and My node are stored with the scenario, and undo leaves them alone', () => {
  const workspace = createWorkspace(FIRST_SCENARIO);
  const focus = { view: 'node', myNode: { id: 'Ada', name: 'Ada' } };
  workspace.change({ adversaries: ['Ben'] });
  workspace.changeFocus(focus);
  workspace.undo();
  expect(workspace.now()).toMatchObject({ adversaries: FIRST_SCENARIO.adversaries, focus });
  expect(workspace.reach.getState().canUndo).toBe(false);
  const stored = JSON.stringify(scenarioToJson(workspace.now()));
  expect(scenarioFromJson(JSON.parse(stored))).toEqual(workspace.now());
});

test('an address is read and written whole, inside the fragment', () => {
  const route = { tab: 'learn', path: ['own-My%2Flesson', '2'], query: { s: '1.a-b_c' } };
  expect(hrefOf(route)).toBe('#/learn/own-My%2Flesson/2?s=1.a-b_c');
  expect(parseRoute(hrefOf(route))).toEqual(route);
  expect(parseRoute('#/constructor/x')).toEqual({ tab: 'explore', path: [], query: {} });
});
