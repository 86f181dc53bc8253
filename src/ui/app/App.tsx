import { Moon, Sun } from 'lucide-react';
import { lazy, Suspense } from 'react';
import { DARK } from '../../report/figures/palette';
import { IconButton, optionsOf } from '../kit/controls';
import { Notices } from '../kit/controls/notices';
import { ErrorBoundary } from '../kit/layout/ErrorBoundary';
import { switchTheme, usePalette } from '../kit/theme/theme';
import { ExploreTab } from '../pages/explore/ExplorePage';
import { KeepControls } from '../workspace/persistence/KeepControls';
import { TABS, useRoute } from '../workspace/route';
import { PresenterTools } from './presenter/PresenterTools';
import styles from './shell.module.css';

const PAGES = {
  explore: ExploreTab,
  experiments: lazy(async () => ({
    default: (await import('../pages/experiments/ExperimentsTab')).ExperimentsTab,
  })),
  mixes: lazy(async () => ({ default: (await import('../pages/mixes/MixesPage')).MixesTab })),
  learn: lazy(async () => ({ default: (await import('../pages/learn/LearnTab')).LearnTab })),
};

export function App() {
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
            <a key={value} href={`#/${value}`} aria-current={value === tab ? 'page' : undefined}>
              {label}
            </a>
          ))}
        </nav>
        <div className={styles.tools}>
          <div data-controls>
            <KeepControls />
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
          <Suspense>
            <Page />
          </Suspense>
        </ErrorBoundary>
      </main>
      <Notices />
    </div>
  );
}
