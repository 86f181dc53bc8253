export interface TaskMark {
  task: string;
  marks: number;
  outOf: number;
  /** What was handed in, or null for nothing. */
  given: string | null;
  /** What is right in this student's variant. */
  expected: string;
}

/** The marks for one hand-in. One that could not be marked has an `error`, and no total. */
export interface Marks {
  student: string | null;
  file: string;
  total: number | null;
  outOf: number;
  tasks: TaskMark[];
  /** What the lecturer should look into. */
  remarks: string[];
  error?: string;
}
