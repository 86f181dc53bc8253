import { X } from 'lucide-react';
import { type ReactNode, useId, useLayoutEffect, useRef } from 'react';
import { IconButton } from './Button';
import styles from './overlays.module.css';

interface DialogProps {
  title: string;
  onClose(): void;
  wide?: boolean;
  /** Buttons for the foot. */
  actions?: ReactNode;
  children: ReactNode;
}

/** A modal dialog, open for as long as it is rendered. */
export function Dialog({ title, onClose, wide, actions, children }: DialogProps) {
  const titleId = useId();
  const ref = useRef<HTMLDialogElement>(null);
  const isPressedOutside = useRef(false);
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    // Closing before it leaves the page gives the focus back to where it was.
    return () => dialog?.close();
  }, []);
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: Escape closes a dialog natively
    <dialog
      ref={ref}
      aria-labelledby={titleId}
      className={styles.dialog}
      data-wide={wide}
      // Its contents fill it, so only the backdrop is the dialog itself. Safari lacks `closedby`.
      onPointerDown={({ target }) => {
        isPressedOutside.current = target === ref.current;
      }}
      onClick={({ target }) => target === ref.current && isPressedOutside.current && onClose()}
      onClose={(event) => event.target === ref.current && onClose()}
    >
      <header>
        <h2 id={titleId}>{title}</h2>
        <IconButton label="Close" icon={X} onClick={onClose} />
      </header>
      <div className={styles.dialogBody}>{children}</div>
      {actions && <footer>{actions}</footer>}
    </dialog>
  );
}
