import { CircleAlert, X } from 'lucide-react';
import { create } from 'zustand';
import { Button, IconButton } from './Button';
import styles from './overlays.module.css';

interface NoticeOptions {
  /** An error stays until it is dismissed. */
  tone?: 'info' | 'error';
  action?: { label: string; onSelect(): void };
}

const SHOWN_MS = 5000;
const SHOWN_WITH_ACTION_MS = 15_000;
const MOST_SHOWN = 3;

const useNotices = create<{ notices: (NoticeOptions & { text: string })[] }>(() => ({
  notices: [],
}));

function dismiss(notice: NoticeOptions): void {
  useNotices.setState(({ notices }) => ({ notices: notices.filter((other) => other !== notice) }));
}

/** For when the user has moved on from what the errors were about. */
export function dismissErrors(): void {
  for (const notice of useNotices.getState().notices) if (notice.tone === 'error') dismiss(notice);
}

/** For Undo and Redo, after which what was said of the last change is no longer true. */
export function dismissNews(): void {
  for (const notice of useNotices.getState().notices) if (notice.tone !== 'error') dismiss(notice);
}

export function notify(text: string, options: NoticeOptions = {}): void {
  const notice = { text, ...options };
  useNotices.setState(({ notices }) => ({
    notices: [...notices.filter((other) => other.text !== text), notice].slice(-MOST_SHOWN),
  }));
  if (options.tone === 'error') return;
  setTimeout(() => dismiss(notice), options.action ? SHOWN_WITH_ACTION_MS : SHOWN_MS);
}

export function Notices() {
  const { notices } = useNotices();
  return (
    <div className={styles.notices} aria-live="polite">
      {notices.map((notice) => (
        <div key={notice.text} role={notice.tone === 'error' ? 'alert' : undefined}>
          {notice.tone === 'error' && <CircleAlert aria-hidden />}
          <p>{notice.text}</p>
          {notice.action && (
            <Button
              onClick={() => {
                dismiss(notice);
                notice.action?.onSelect();
              }}
            >
              {notice.action.label}
            </Button>
          )}
          <IconButton label="Dismiss" icon={X} onClick={() => dismiss(notice)} />
        </div>
      ))}
    </div>
  );
}
