import { Download, FolderOpen } from 'lucide-react';
import { type ClipboardEvent, useMemo } from 'react';
import { quoted } from '../../../engine/files/text';
import type { HandIn, Received } from '../../../engine/homework/handIn';
import type { Marks } from '../../../engine/homework/marks';
import { editionOf } from '../../../engine/homework/studentCopy';
import { tasksOf } from '../../../engine/homework/tasks';
import type { Lesson } from '../../../engine/lessons/lesson';
import { BUILT_IN } from '../../../engine/lessons/library';
import { marksCsv, remarksOf } from '../../../report/marks';
import { gradeHandIns } from '../../../workers/jobs/grade';
import { Button, download, Input, Note } from '../../kit/controls';
import { openFiles } from '../../workspace/files/door';
import { useFileChooser } from '../../workspace/files/FileDoor';
import { Query, StatusLine, useQuery } from '../../workspace/jobs';
import { useOfferedTools } from '../../workspace/pageTools';
import { takeHandIns, useHandIns } from '../../workspace/persistence/handIns';
import { useShelf } from '../../workspace/persistence/lessonShelf';
import styles from './contents.module.css';
import { FaultsNote } from './Faults';
import { instrumentsOfPage } from './useReadings';

interface Pile {
  lesson: Lesson;
  pile: Received[];
}

export function MarksPage() {
  const chooseFiles = useFileChooser();
  useOfferedTools({ subject: 'page', files: { noun: 'hand-in', take: takeHandIns } });
  const all = useHandIns();
  const own = useShelf((shelf) => shelf.lessons);
  const { piles, notes } = useMemo(
    () => sortOut(all, [...own.values(), ...BUILT_IN.values()]),
    [all, own],
  );
  const paste = ({ clipboardData }: ClipboardEvent) =>
    void openFiles([new File([clipboardData.getData('text/plain')], 'Pasted')], takeHandIns);
  return (
    <div className={styles.contents}>
      <header>
        <h2>Marks</h2>
        <p>
          Drop what your students handed in on this page. Each answer is worked out again for its
          student’s variant. The table is not stored, so download it.
        </p>
      </header>
      <div className={styles.row}>
        <Button icon={FolderOpen} onClick={() => chooseFiles(takeHandIns)}>
          Open hand-ins…
        </Button>
        <Input
          aria-label="Links"
          placeholder="Or paste links here"
          value=""
          onChange={() => undefined}
          onPaste={paste}
        />
        {all.length > 0 && (
          <Button variant="quiet" onClick={() => useHandIns.setState([], true)}>
            Clear
          </Button>
        )}
      </div>
      {notes.map((note) => (
        <Note key={note} tone="warning">
          {note}
        </Note>
      ))}
      {piles.map((pile) => (
        <MarksTable key={editionOf(pile.lesson)} {...pile} />
      ))}
    </div>
  );
}

/** A pile for each lesson. What belongs to none joins the first, so that every file has a row. */
function sortOut(all: Received[], lessons: Lesson[]) {
  const lessonOf = ({ lesson: title, edition }: HandIn) => {
    const named = lessons.filter((lesson) => lesson.title === title && !lesson.isStudentCopy);
    return named.find((lesson) => editionOf(lesson) === edition) ?? named[0];
  };
  const byLesson = new Map<Lesson, Received[]>();
  const notes = new Set<string>();
  const strays: Received[] = [];
  for (const one of all) {
    const lesson = 'handIn' in one && lessonOf(one.handIn);
    if (lesson) byLesson.set(lesson, [...(byLesson.get(lesson) ?? []), one]);
    else strays.push(one);
  }
  const piles = Array.from(byLesson, ([lesson, pile]): Pile => ({ lesson, pile }));
  piles[0]?.pile.push(...strays);
  for (const one of strays) {
    if ('handIn' in one) {
      notes.add(
        `To mark ${quoted(one.handIn.lesson)}, drop the lesson with its solutions here too.`,
      );
    } else if (piles.length === 0) notes.add(`${one.file} was not marked. ${one.error}`);
  }
  return { piles, notes: [...notes] };
}

const marksQuery = new Query<Pile, Marks[]>(({ lesson, pile }, { signal, onProgress }) =>
  gradeHandIns(instrumentsOfPage(signal), lesson, pile, { onProgress }),
);

function MarksTable({ lesson, pile }: Pile) {
  const job = useQuery(marksQuery, { lesson, pile });
  const rows = job.value;
  const tasks = tasksOf(lesson);
  const save = () => {
    // Without the byte-order mark, Excel misreads the accents in names.
    const csv = new Blob(['\ufeff', marksCsv(lesson, rows ?? [])], { type: 'text/csv' });
    download(`${lesson.title}.marks.csv`, csv);
  };
  return (
    <section aria-label={lesson.title} className={styles.marks}>
      <div className={styles.row}>
        <h3>{lesson.title}</h3>
        <Button icon={Download} disabled={!rows} onClick={save}>
          Download CSV
        </Button>
      </div>
      <FaultsNote lesson={lesson} />
      <StatusLine job={job} doing="Marking" />
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div tabIndex={0}>
        <table>
          <thead>
            <tr>
              {['Student', 'Total', ...tasks.map(({ name }) => `Step ${name}`), 'Remarks'].map(
                (name) => (
                  <th key={name} scope="col">
                    {name}
                  </th>
                ),
              )}
            </tr>
          </thead>
          <tbody>
            {[...(rows ?? []).entries()].map(([place, row]) => (
              <tr key={place}>
                <th scope="row">
                  {row.student ?? '–'} <small>{row.file}</small>
                </th>
                <td>{row.total === null ? '–' : `${row.total} of ${row.outOf}`}</td>
                {tasks.map(({ name }, index) => {
                  const { marks = '–', outOf, given, expected } = row.tasks[index] ?? {};
                  const isLost = outOf !== undefined && marks !== outOf;
                  return (
                    <td key={name} data-lost={isLost}>
                      {marks}
                      {isLost && (
                        <small>{given === null ? 'No answer' : `${given}, not ${expected}`}</small>
                      )}
                    </td>
                  );
                })}
                <td>{remarksOf(row)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </section>
  );
}
