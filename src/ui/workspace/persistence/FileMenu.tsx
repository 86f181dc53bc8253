import { FilePlus, FolderOpen, History, RefreshCw, Save } from 'lucide-react';
import { lazy, Suspense, useRef, useState } from 'react';
import { FIRST_SCENARIO } from '../../../engine/scenario/scenario';
import { useUpdate } from '../../app/workOffline';
import { Menu, type MenuItem, notify } from '../../kit/controls';
import { importFiles } from '../../panels/network/importFiles';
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

async function open(files: File[]): Promise<void> {
  // Tried here first, as only Explore shows why an import failed.
  if (files.length === 1 && (await openStoredFile(files[0]))) return;
  await importFiles(files);
}

export function FileMenu({ iconOnly, canSave }: { iconOnly: boolean; canSave: boolean }) {
  const picker = useRef<HTMLInputElement>(null);
  const [showsRecent, setShowsRecent] = useState(false);
  const { isWaiting } = useUpdate();
  const items: MenuItem[] = [
    {
      label: 'New',
      icon: FilePlus,
      onSelect: reporting(() => switchWork(newWork(FIRST_SCENARIO), FIRST_SCENARIO)),
    },
    {
      label: 'Open scenario or network…',
      icon: FolderOpen,
      onSelect: () => picker.current?.click(),
    },
    {
      label: 'Save scenario',
      icon: Save,
      disabled: !canSave,
      onSelect: reporting(saveScenarioFile),
    },
    { label: 'Recent work…', icon: History, onSelect: () => setShowsRecent(true) },
    ...(isWaiting ? [UPDATE_ITEM] : []),
  ];
  return (
    <>
      <Menu label="File" icon={FolderOpen} iconOnly={iconOnly} items={items} />
      <input
        ref={picker}
        type="file"
        multiple
        hidden
        onChange={({ target }) => {
          const files = [...(target.files ?? [])];
          target.value = '';
          if (files.length > 0) reporting(() => open(files))();
        }}
      />
      <Suspense>{showsRecent && <RecentWork onClose={() => setShowsRecent(false)} />}</Suspense>
    </>
  );
}
