import { createRoot } from 'react-dom/client';
import { App } from './app/App';
import { followTheme } from './kit/theme/theme';
import { restoreWork } from './workspace/persistence/ownWork';

async function start(): Promise<void> {
  followTheme();
  await restoreWork();
  createRoot(document.getElementById('root') as HTMLElement).render(<App />);
}

// A top-level await would hold up any lazy chunk that restoreWork needs and that imports this one.
void start();
