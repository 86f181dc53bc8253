import { InputError, messageOf } from '../../engine/errors';

/** Loaded on first use, so a worker fetches only the code that it needs. */
const TASK_GROUPS = {
  questions: () => import('../tasks/questions'),
  analysis: () => import('../tasks/analysis'),
  attackTiming: () => import('../tasks/attackTiming'),
  explain: () => import('../tasks/explain'),
  facts: () => import('../tasks/facts'),
  files: () => import('../tasks/files'),
  layout: () => import('../tasks/layout'),
  mixes: () => import('../tasks/mixes'),
  networks: () => import('../tasks/networks'),
  nodes: () => import('../tasks/nodes'),
  placements: () => import('../tasks/placements'),
  storage: () => import('../tasks/storage'),
  sweeps: () => import('../tasks/sweeps'),
  sybils: () => import('../tasks/sybils'),
  timing: () => import('../tasks/timing'),
};

type Groups = { [G in keyof typeof TASK_GROUPS]: Awaited<ReturnType<(typeof TASK_GROUPS)[G]>> };

/** 'group.function' for each function that a task module exports. */
export type TaskName = { [G in keyof Groups]: `${G}.${keyof Groups[G] & string}` }[keyof Groups];

/**
 * A task takes a subject, an input and a progress callback. The subject is the large value that
 * many calls share, such as a topology, or null. Each worker receives it once and sees the same
 * object every time, so it can key a cache.
 */
type Task = (subject: never, input: never, report: never) => unknown;

export type TaskOf<Name extends TaskName> =
  Name extends `${infer G extends keyof Groups}.${infer F}`
    ? Extract<Groups[G][F & keyof Groups[G]], Task>
    : never;

export interface Call {
  task: TaskName;
  input: unknown;
  subjectId: number | null;
  /** Sent with the first call that needs it. */
  subject?: unknown;
  /** The subjects that this worker should still hold. */
  hold: number[];
  /** The id under which to report progress, if anyone follows it. */
  reportAs?: number;
}

export type ProgressListener = (callId: number, progress: unknown) => void;

/** Errors travel as values, since comlink would drop their class. */
export type Reply = { value: unknown } | { message: string; userFault: boolean };

export function createEndpoint() {
  const subjects = new Map<number | null, unknown>([[null, null]]);
  let listener: ProgressListener | undefined;
  return {
    listen(given: ProgressListener): void {
      listener = given;
    },
    async call({ task, input, subjectId, subject, hold, reportAs }: Call): Promise<Reply> {
      if (subject !== undefined) subjects.set(subjectId, subject);
      for (const id of subjects.keys()) if (id !== null && !hold.includes(id)) subjects.delete(id);
      const [group, name] = task.split('.') as [keyof Groups, string];
      const report = (progress: unknown) => {
        if (reportAs !== undefined) listener?.(reportAs, progress);
      };
      try {
        const tasks: object = await TASK_GROUPS[group]();
        const run: (...args: unknown[]) => unknown = Reflect.get(tasks, name);
        return { value: await run(subjects.get(subjectId), input, report) };
      } catch (error) {
        return { message: messageOf(error), userFault: error instanceof InputError };
      }
    },
  };
}

export type Endpoint = ReturnType<typeof createEndpoint>;
