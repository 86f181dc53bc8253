import { Footprints } from 'lucide-react';
import { lazy, type ReactNode, Suspense, useState } from 'react';
import { schemeOf } from '../../../engine/schemes/registry';
import { Button } from '../../kit/controls';
import { useClicker } from '../../workspace/presenter/useClicker';
import { useScenario } from '../../workspace/workspace';
import type { Start } from './usePlayback';

const Player = lazy(() => import('./Player'));

/** Goes inside a NetworkView. With `start` it opens at once, and draws anew for each scenario. */
export function PlaybackBar({ start }: { start?: Start }) {
  const noun = useScenario(({ settings }) => schemeOf(settings).noun);
  const [state, setState] = useState<'unused' | 'opened' | 'closed' | 'left'>('unused');
  const [drawsAtOnce, setDrawsAtOnce] = useState(false);
  const label = `Follow one ${noun}`;
  const isOpen = state === 'opened' || (state === 'unused' && start !== undefined);
  const open = () => {
    setState('opened');
    setDrawsAtOnce(false);
  };
  const button = (
    <Button icon={Footprints} autoFocus={state === 'closed'} onClick={open}>
      {label}
    </Button>
  );
  if (!isOpen) return button;
  return (
    <Suspense
      fallback={start ? button : <Loading onForward={() => setDrawsAtOnce(true)}>{button}</Loading>}
    >
      <Player
        key={JSON.stringify(start)}
        {...{ label, start, drawsAtOnce }}
        takesFocus={state === 'opened'}
        onClose={() => setState('closed')}
        onLeave={() => setState('left')}
      />
    </Suspense>
  );
}

/** Takes a clicker's press on behalf of the player, whose code is still on its way. */
function Loading({ onForward, children }: { onForward(): void; children: ReactNode }) {
  useClicker((by) => {
    if (by > 0) onForward();
    return by > 0;
  });
  return children;
}
