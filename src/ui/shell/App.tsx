import { Moon, Sun } from 'lucide-react';
import { lazy, Suspense } from 'react';
import { DARK } from '../../figures/palette';
import { IconButton, optionsOf } from '../controls';
import { Notices } from '../controls/notices';
import { ExploreTab } from '../explore/ExploreTab';
import { KeepControls } from '../keep/KeepControls';
import { PresenterTools } from '../present/PresenterTools';
import { switchTheme, usePalette } from '../theme/theme';
import { ErrorBoundary } from './ErrorBoundary';
import { TABS, useRoute } from './route';
import styles from './shell.module.css';

const PAGES = {
  explore: ExploreTab,
  experiments: lazy(async () => ({
    default: (await import('../experiments/ExperimentsTab')).ExperimentsTab,
  })),
  mixes: lazy(async () => ({ default: (await import('../mixes/MixesTab')).MixesTab })),
  learn: lazy(async () => ({ default: (await import('../learn/LearnTab')).LearnTab })),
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
