import { Moon, Sun } from 'lucide-react';
import { lazy, Suspense } from 'react';
import { DARK } from '../../report/figures/palette';
import { dismissErrors, IconButton, optionsOf } from '../kit/controls';
import { Notices } from '../kit/controls/notices';
import { ErrorBoundary } from '../kit/layout/ErrorBoundary';
import { switchTheme, usePalette } from '../kit/theme/theme';
import { ExplorePage } from '../pages/explore/ExplorePage';
import { FileDoor } from '../workspace/files/FileDoor';
import { LoadingPage } from '../workspace/pageTools';
import { ownWorkspace } from '../workspace/persistence/ownWork';
import { useWorkLook } from '../workspace/persistence/useWorkLook';
import { hrefOf, TABS, useRoute } from '../workspace/route';
import { WorkspaceProvider } from '../workspace/WorkspaceProvider';
import { DocumentTools } from './header/DocumentTools';
import { PresenterTools } from './presenter/PresenterTools';
import styles from './shell.module.css';
import { useOffline } from './workOffline';

const PAGES = {
  explore: ExplorePage,
  experiments: lazy(async () => ({
    default: (await import('../pages/experiments/ExperimentsPage')).ExperimentsPage,
  })),
  mixes: lazy(async () => ({ default: (await import('../pages/mixes/MixesPage')).MixesPage })),
  learn: lazy(async () => ({ default: (await import('../pages/learn/LearnPage')).LearnPage })),
};

export function App() {
  return (
    <WorkspaceProvider workspace={ownWorkspace}>
      <FileDoor>
        <Shell />
      </FileDoor>
      <Upkeep />
    </WorkspaceProvider>
  );
}

/** What goes on behind every page. It is apart, so that a new result does not redraw the shell. */
function Upkeep() {
  useWorkLook();
  useOffline();
  return null;
}

function Shell() {
  const { tab } = useRoute();
  const isDark = usePalette() === DARK;
  const Page = PAGES[tab];
  return (
    <div className={styles.app}>
      <header className={styles.header}>
        <h1>
          <img src="./icon.svg" alt="" />
          anonscope
        </h1>
        <nav aria-label="Sections">
          {optionsOf(TABS).map(({ value, label }) => (
            <a
              key={value}
              href={hrefOf({ tab: value })}
              onClick={dismissErrors}
              aria-current={value === tab ? 'page' : undefined}
            >
              {label}
            </a>
          ))}
        </nav>
        <div className={styles.tools}>
          <div data-controls>
            <DocumentTools />
          </div>
          <PresenterTools />
          <IconButton
            label={`Switch to the ${isDark ? 'light' : 'dark'} theme`}
            icon={isDark ? Sun : Moon}
            onClick={switchTheme}
          />
        </div>
      </header>
      <main className={styles.main}>
        <ErrorBoundary key={tab}>
          <Suspense fallback={<LoadingPage />}>
            <Page />
          </Suspense>
        </ErrorBoundary>
      </main>
      <Notices />
    </div>
  );
}
