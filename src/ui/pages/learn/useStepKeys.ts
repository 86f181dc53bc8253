import { useEffect, useEffectEvent } from 'react';
import { offerPress } from '../../workspace/presenter/useClicker';

/** Where the arrow keys already move something. A clicker's keys work there too. */
const OWN_ARROWS = 'input, select, [role=application], [role=menu] *, [role=slider]';

export function useStepKeys(goBack: () => void, goOn: () => void): void {
  const respond = useEffectEvent((event: KeyboardEvent) => {
    const { key, target } = event;
    if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey)
      return;
    if (target instanceof Element) {
      if (target.matches('dialog, dialog *, textarea')) return;
      if (key.startsWith('Arrow') && target.matches(OWN_ARROWS)) return;
    }
    const by = { ArrowLeft: -1, PageUp: -1, ArrowRight: 1, PageDown: 1 }[key];
    if (!by) return;
    event.preventDefault();
    // Some clickers send arrows.
    if (key.startsWith('Arrow') && offerPress(by)) return;
    if (by > 0) goOn();
    else goBack();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent) => respond(event);
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  }, []);
}
