import { FilePlus, FolderOpen, History, RefreshCw, Save } from 'lucide-react';
import { lazy, Suspense, useState } from 'react';
import { FIRST_SCENARIO } from '../../../engine/scenario/scenario';
import { Menu, type MenuItem, notify } from '../../kit/controls';
import { useFileChooser } from '../../workspace/files/FileDoor';
import { takeNetwork } from '../../workspace/files/importNetwork';
import { usePageTools } from '../../workspace/pageTools';
import { untouched } from '../../workspace/persistence/autosave';
import { showWork } from '../../workspace/persistence/ownWork';
import { saveScenarioFile } from '../../workspace/persistence/saveFile';
import { reporting } from '../../workspace/reporting';
import { useUpdate } from '../workOffline';

const RecentWork = lazy(async () => ({ default: (await import('./RecentWork')).RecentWork }));

const UPDATE_ITEM: MenuItem = {
  label: 'An update is ready',
  icon: RefreshCw,
  onSelect: () => notify('The update starts once all anonscope tabs have been closed.'),
};

export function FileMenu({ iconOnly }: { iconOnly: boolean }) {
  const { workspace } = usePageTools();
  const chooseFiles = useFileChooser();
  const [showsRecent, setShowsRecent] = useState(false);
  const { isWaiting } = useUpdate();
  const items: MenuItem[] = [
    {
      label: 'New',
      icon: FilePlus,
      onSelect: reporting(() => showWork(untouched(FIRST_SCENARIO))),
    },
    {
      label: 'Open scenario or network…',
      icon: FolderOpen,
      onSelect: () => chooseFiles(takeNetwork),
    },
    {
      label: 'Save scenario',
      icon: Save,
      disabled: !workspace,
      onSelect: reporting(async () => workspace && saveScenarioFile(workspace.now())),
    },
    { label: 'Recent work…', icon: History, onSelect: () => setShowsRecent(true) },
    ...(isWaiting ? [UPDATE_ITEM] : []),
  ];
  return (
    <>
      <Menu label="File" icon={FolderOpen} iconOnly={iconOnly} items={items} />
      <Suspense>{showsRecent && <RecentWork onClose={() => setShowsRecent(false)} />}</Suspense>
    </>
  );
}
