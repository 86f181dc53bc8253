import { Download, Ellipsis, ListChecks } from 'lucide-react';
import { useState } from 'react';
import type { Lesson } from '../../../engine/lessons/lesson';
import { lessonToJson } from '../../../engine/lessons/lessonFile';
import { checkLesson } from '../../../workers/jobs/lessonCheck';
import { Dialog, download, Menu } from '../../kit/controls';
import { Query, StatusLine, useQuery } from '../../workspace/jobs';
import { instrumentsOfPage } from './useReadings';

export function LessonMenu({ name, lesson }: { name: string; lesson: Lesson }) {
  const [isChecking, setChecking] = useState(false);
  const save = () => {
    const text = `${JSON.stringify(lessonToJson(lesson), null, 2)}\n`;
    download(
      `${decodeURIComponent(name)}.lesson.json`,
      new Blob([text], { type: 'application/json' }),
    );
  };
  const items = [
    { label: 'Download this lesson', icon: Download, onSelect: save },
    { label: 'Check its numbers', icon: ListChecks, onSelect: () => setChecking(true) },
  ];
  return (
    <>
      <Menu label="Lesson" icon={Ellipsis} iconOnly items={items} />
      {isChecking && (
        <Dialog title="This lesson against the engine" onClose={() => setChecking(false)}>
          <Findings lesson={lesson} />
        </Dialog>
      )}
    </>
  );
}

const checkQuery = new Query<Lesson, string[]>((lesson, { signal }) =>
  checkLesson(instrumentsOfPage(signal), lesson),
);

function Findings({ lesson }: { lesson: Lesson }) {
  const job = useQuery(checkQuery, lesson);
  const faults = job.value;
  return (
    <div role="status">
      <StatusLine job={job} doing="Running every step" />
      {faults?.length === 0 && (
        <p>Every marked number, prediction and challenge agrees with the engine.</p>
      )}
      {[...new Set(faults)].map((fault) => (
        <p key={fault}>{fault}</p>
      ))}
    </div>
  );
}
