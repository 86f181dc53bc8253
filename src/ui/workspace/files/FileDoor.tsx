import {
  createContext,
  lazy,
  type ReactNode,
  Suspense,
  use,
  useEffect,
  useRef,
  useState,
} from 'react';
import { useStore } from 'zustand';
import { ErrorBoundary } from '../../kit/layout/ErrorBoundary';
import { type FileTaker, toolsOfPage, usePageTools } from '../pageTools';
import { currentRoute, onRouteChange } from '../route';
import { openFiles, opening } from './door';
import styles from './door.module.css';
import { importText, takeNetwork } from './importNetwork';
import { OpeningNotice } from './OpeningStatus';
import { tableQuestion } from './readFiles';

const TablePreview = lazy(async () => ({ default: (await import('./TablePreview')).TablePreview }));

const takeForPage: FileTaker = async (files, control) =>
  ((await toolsOfPage()).files?.take ?? takeNetwork)(files, control);

const ChooserContext = createContext<(take: FileTaker) => void>(() => undefined);

/** A function that asks the user for files, and opens them with `take`. */
export const useFileChooser = () => use(ChooserContext);

/** Takes in every file that is chosen, dropped or pasted, and says how that went. */
export function FileDoor({ children }: { children: ReactNode }) {
  const input = useRef<HTMLInputElement>(null);
  const taker = useRef<FileTaker>(null);
  const [choose] = useState(() => (take: FileTaker) => {
    taker.current = take;
    input.current?.click();
  });
  const [invited, invite] = useState<string | null>(null);
  const question = useStore(tableQuestion);
  useEffect(() => watchDropsAndPastes(invite), []);
  // An error is about the page that it came on.
  useEffect(
    () =>
      onRouteChange(() => {
        if (opening.latest.getState()?.state.getState().status === 'failed') opening.clear();
      }),
    [],
  );
  return (
    <ChooserContext value={choose}>
      {children}
      <input
        ref={input}
        type="file"
        aria-label="Network files"
        multiple
        hidden
        onChange={({ target }) => {
          const take = taker.current ?? takeForPage;
          if (target.files?.length) void openFiles([...target.files], take);
          taker.current = null;
          // Otherwise choosing the same file again would do nothing.
          target.value = '';
        }}
      />
      {invited && (
        <p className={styles.invitation}>
          Drop a {invited} or a saved scenario. It stays on this device.
        </p>
      )}
      <OpeningNotice />
      {question && (
        <ErrorBoundary key={question.askedAtMs}>
          <Suspense>
            <TablePreview question={question} />
          </Suspense>
        </ErrorBoundary>
      )}
    </ChooserContext>
  );
}

/** Returns a function that stops it. */
function watchDropsAndPastes(invite: (noun: string | null) => void): () => void {
  const watching = new AbortController();
  const options = { signal: watching.signal };
  const draggedOver = (event: DragEvent) => {
    const accepts = !event.defaultPrevented && event.dataTransfer?.types.includes('Files');
    invite(accepts ? (usePageTools.getState().files?.noun ?? 'network') : null);
    if (accepts) event.preventDefault();
  };
  const dropped = (event: DragEvent) => {
    invite(null);
    const files = [...(event.dataTransfer?.files ?? [])];
    if (event.defaultPrevented || files.length === 0) return;
    event.preventDefault();
    document.querySelector<HTMLDialogElement>('dialog[open]')?.close();
    void openFiles(files, takeForPage);
  };
  const pasted = (event: ClipboardEvent) => {
    const { target, clipboardData } = event;
    const isTyping = target instanceof Element && target.closest(':read-write, dialog');
    if (event.defaultPrevented || currentRoute().tab !== 'explore' || isTyping) return;
    const text = clipboardData?.getData('text/plain') ?? '';
    // A spreadsheet puts a picture of its cells on the clipboard too, so text comes first.
    if (text.trim()) void importText(text);
    else if (clipboardData?.files.length) void openFiles([...clipboardData.files], takeNetwork);
  };

  addEventListener('dragenter', draggedOver, options);
  addEventListener('dragover', draggedOver, options);
  addEventListener('dragleave', (event) => event.relatedTarget ?? invite(null), options);
  addEventListener('drop', dropped, options);
  addEventListener('paste', pasted, options);
  return () => watching.abort();
}
