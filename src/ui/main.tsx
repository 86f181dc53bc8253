import { createRoot } from 'react-dom/client';
import { followAnalysis } from './explore/followAnalysis';
import { restoreWork } from './keep/restoreWork';
import { followNetwork } from './network/networkStore';
import { App } from './shell/App';
import { followTheme } from './theme/theme';

async function start(): Promise<void> {
  followTheme();
  await restoreWork();
  followNetwork();
  followAnalysis();
  createRoot(document.getElementById('root') as HTMLElement).render(<App />);
}

// A top-level await would hold up any lazy chunk that restoreWork needs and that imports this one.
void start();
