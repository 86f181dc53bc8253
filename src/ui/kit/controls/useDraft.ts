import { type ChangeEvent, type KeyboardEvent, useEffect, useEffectEvent, useState } from 'react';
import { messageOf } from '../../../engine/errors';

/**
 * Text that is typed over `shown`, and handed to `accept` on Enter, or when the user leaves the
 * field or the page. What `accept` throws is shown as the field's error, and the text stays.
 */
export function useDraft(shown: string, accept: (text: string) => void) {
  // A draft belongs to the value that it was typed over, so an undo or a slider discards it.
  const [draft, setDraft] = useState<{ over: string; text: string; error?: string } | null>(null);
  if (draft && draft.over !== shown) setDraft(null);
  const commit = () => {
    if (!draft) return;
    try {
      if (draft.text.trim() !== shown) accept(draft.text.trim());
      setDraft(null);
    } catch (error) {
      setDraft({ ...draft, error: messageOf(error) });
    }
  };
  const commitLatest = useEffectEvent(commit);
  useEffect(() => {
    const listening = new AbortController();
    // Capturing puts this before the autosave's own last look at the document.
    addEventListener('beforeunload', () => commitLatest(), {
      capture: true,
      signal: listening.signal,
    });
    return () => listening.abort();
  }, []);
  const input = {
    value: draft?.text ?? shown,
    'aria-invalid': Boolean(draft?.error),
    onChange: ({ target }: ChangeEvent<HTMLInputElement>) =>
      setDraft({ over: shown, text: target.value }),
    onBlur: commit,
    onKeyDown({ key }: KeyboardEvent) {
      if (key === 'Enter') commit();
      if (key === 'Escape') setDraft(null);
    },
  };
  return { input, error: draft?.error };
}
