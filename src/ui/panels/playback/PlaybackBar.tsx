import { Footprints } from 'lucide-react';
import { lazy, Suspense, useState } from 'react';
import { schemeOf } from '../../../engine/schemes/registry';
import { Button } from '../../kit/controls';
import { useScenario } from '../../workspace/workspace';
import type { Start } from './usePlayback';

const Player = lazy(() => import('./Player'));

/** Goes inside a NetworkView. With `start` it opens at once, and draws anew for each scenario. */
export function PlaybackBar({ start }: { start?: Start }) {
  const noun = useScenario(({ settings }) => schemeOf(settings).noun);
  const [state, setState] = useState<'unused' | 'opened' | 'closed' | 'left'>('unused');
  const label = `Follow one ${noun}`;
  const isOpen = state === 'opened' || (state === 'unused' && start !== undefined);
  const button = (
    <Button icon={Footprints} autoFocus={state === 'closed'} onClick={() => setState('opened')}>
      {label}
    </Button>
  );
  if (!isOpen) return button;
  return (
    <Suspense fallback={button}>
      <Player
        key={JSON.stringify(start)}
        {...{ label, start }}
        takesFocus={state === 'opened'}
        onClose={() => setState('closed')}
        onLeave={() => setState('left')}
      />
    </Suspense>
  );
}
