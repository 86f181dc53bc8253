import { toCsv } from '../engine/files/csvWriter';
import type { Marks } from '../engine/homework/marks';
import { tasksOf } from '../engine/homework/tasks';
import type { Lesson } from '../engine/lessons/lesson';

export function remarksOf({ error, remarks }: Marks): string {
  return error ? `Not marked. ${error}` : remarks.join(' ');
}

/** A row for each hand-in. One that could not be marked has empty cells, and not zeros. */
export function marksCsv(lesson: Lesson, rows: Marks[]): string {
  const tasks = tasksOf(lesson).map(({ name }) => `Step ${name}`);
  return toCsv([
    ['Student', 'Total', 'Out of', ...tasks, 'File', 'Remarks'],
    ...rows.map((row) => [
      row.student,
      row.total,
      row.outOf,
      ...tasks.map((_, index) => row.tasks[index]?.marks),
      row.file,
      remarksOf(row),
    ]),
  ]);
}
