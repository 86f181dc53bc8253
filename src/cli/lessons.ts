import { Command } from 'commander';
import { findFaults, LESSON_OPTIONS, markFiles, readLesson } from '../library/lessons';
import { marksCsv } from '../report/marks';
import { addFlags } from './options';
import { IN_TERMINAL, printJson, printLines, warn, write } from './output';

const LESSON = 'a lesson with its solutions: a file, a link, or the name of a built-in one';

export function checkCommand(): Command {
  return addFlags(new Command('check'), LESSON_OPTIONS)
    .description('list where a lesson and the engine disagree')
    .argument('<lesson>', LESSON)
    .option('--json', 'print one JSON object')
    .action(async (source: string, flags) => {
      const faults = await findFaults(await readLesson(source), { ...flags, ...IN_TERMINAL });
      if (faults.length > 0) process.exitCode = 1;
      if (flags.json) await printJson({ faults });
      else await printLines(faults.length > 0 ? faults : ['The lesson agrees with the engine.']);
    });
}

export function gradeCommand(): Command {
  return addFlags(new Command('grade'), LESSON_OPTIONS)
    .description('mark handed-in homework, and print the marks as CSV')
    .argument('<lesson>', LESSON)
    .argument('<files...>', 'hand-ins: files, links, or text files that hold links')
    .option('--json', 'print each hand-in as one line of JSON, with the right answers')
    .action(async (source: string, files: string[], flags) => {
      const options = { ...flags, ...IN_TERMINAL };
      const lesson = await readLesson(source);
      const rows = await markFiles(lesson, files, options, { isCheckedNext: true });
      for (const fault of await findFaults(lesson, options)) warn(`In the lesson: ${fault}`);
      for (const { file, error } of rows) if (error) warn(`${file} was not marked. ${error}`);
      if (rows.every(({ error }) => error)) process.exitCode = 1;
      if (!flags.json) return write(marksCsv(lesson, rows));
      for (const row of rows) await printJson(row);
    });
}
