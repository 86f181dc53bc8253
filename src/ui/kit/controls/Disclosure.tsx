import { ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import styles from './controls.module.css';

interface DisclosureProps {
  summary: ReactNode;
  defaultOpen?: boolean;
  children: ReactNode;
}

/** Its content is rendered only while it is open. */
export function Disclosure({ summary, defaultOpen = false, children }: DisclosureProps) {
  const [isOpen, setOpen] = useState(defaultOpen);
  return (
    <details
      className={styles.disclosure}
      open={isOpen}
      onToggle={(event) => setOpen(event.currentTarget.open)}
    >
      <summary>
        <ChevronRight aria-hidden />
        {summary}
      </summary>
      {isOpen && <div>{children}</div>}
    </details>
  );
}
