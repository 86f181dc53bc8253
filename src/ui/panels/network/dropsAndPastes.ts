import { importFiles, importText, isExploring } from './importFiles';
import styles from './network.module.css';

const takesTraces = () => location.hash.startsWith('#/mixes');

async function openDropped(files: File[]): Promise<unknown> {
  if (!takesTraces()) return importFiles(files);
  return (await import('../mixes/traceFiles')).openTraceFiles(files);
}

/** Returns a function that stops it. */
export function watchDropsAndPastes(): () => void {
  const watching = new AbortController();
  const options = { signal: watching.signal };
  const invite = (isShown: boolean) => {
    document.body.classList.toggle(styles.dropping, isShown);
    document.body.toggleAttribute('data-dropping-trace', isShown && takesTraces());
  };

  const draggedOver = (event: DragEvent) => {
    const accepts = !event.defaultPrevented && Boolean(event.dataTransfer?.types.includes('Files'));
    invite(accepts);
    if (accepts) event.preventDefault();
  };
  const dropped = (event: DragEvent) => {
    invite(false);
    const files = [...(event.dataTransfer?.files ?? [])];
    if (event.defaultPrevented || files.length === 0) return;
    event.preventDefault();
    document.querySelector<HTMLDialogElement>('dialog[open]')?.close();
    void openDropped(files);
  };
  const pasted = (event: ClipboardEvent) => {
    const { target, clipboardData } = event;
    const isTyping = target instanceof Element && target.closest(':read-write, dialog');
    if (event.defaultPrevented || !isExploring() || isTyping || !clipboardData) return;
    const text = clipboardData.getData('text/plain');
    // A spreadsheet puts a picture of its cells on the clipboard too, so text comes first.
    if (text.trim()) void importText(text);
    else if (clipboardData.files.length > 0) void importFiles([...clipboardData.files]);
  };

  addEventListener('dragenter', draggedOver, options);
  addEventListener('dragover', draggedOver, options);
  addEventListener('dragleave', (event) => event.relatedTarget ?? invite(false), options);
  addEventListener('drop', dropped, options);
  addEventListener('paste', pasted, options);
  return () => watching.abort();
}
