import { FilePlus, FolderOpen, History, RefreshCw, Save } from 'lucide-react';
import { lazy, Suspense, useRef, useState } from 'react';
import { InputError } from '../../engine/errors';
import { FIRST_SCENARIO } from '../../engine/scenario/scenario';
import { Menu, type MenuItem, notify } from '../controls';
import { useUpdate } from '../offline/workOffline';
import { newWork, switchWork } from './autosave';
import { openStoredFile } from './openStoredFile';
import { reporting } from './report';
import { saveScenarioFile } from './saveFile';

const RecentWork = lazy(async () => ({ default: (await import('./RecentWork')).RecentWork }));

const UPDATE_ITEM: MenuItem = {
  label: 'An update is ready',
  icon: RefreshCw,
  onSelect: () => notify('The update starts once all anonscope tabs have been closed.'),
};

async function open(file: File): Promise<void> {
  if (await openStoredFile(file)) return;
  throw new InputError(
    `${file.name} is not a scenario or a lesson. Open a network from the Network step.`,
  );
}

export function FileMenu({ iconOnly }: { iconOnly: boolean }) {
  const picker = useRef<HTMLInputElement>(null);
  const [showsRecent, setShowsRecent] = useState(false);
  const { isWaiting } = useUpdate();
  const items: MenuItem[] = [
    {
      label: 'New',
      icon: FilePlus,
      onSelect: reporting(() => switchWork(newWork(FIRST_SCENARIO), FIRST_SCENARIO)),
    },
    { label: 'Open scenario…', icon: FolderOpen, onSelect: () => picker.current?.click() },
    { label: 'Save scenario', icon: Save, onSelect: reporting(saveScenarioFile) },
    { label: 'Recent work…', icon: History, onSelect: () => setShowsRecent(true) },
    ...(isWaiting ? [UPDATE_ITEM] : []),
  ];
  return (
    <>
      <Menu label="File" icon={FolderOpen} iconOnly={iconOnly} items={items} />
      <input
        ref={picker}
        type="file"
        hidden
        onChange={({ target }) => {
          const file = target.files?.[0];
          target.value = '';
          if (file) reporting(() => open(file))();
        }}
      />
      <Suspense>{showsRecent && <RecentWork onClose={() => setShowsRecent(false)} />}</Suspense>
    </>
  );
}
