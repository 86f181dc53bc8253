import type { KeyboardEvent, ReactNode } from 'react';

/** Buttons that share one tab stop. Exactly one of them must have a tabIndex of 0. */
export function RovingFocus({ label, children }: { label: string; children: ReactNode }) {
  return (
    <div role="toolbar" aria-label={label} aria-orientation="vertical" onKeyDown={moveFocus}>
      {children}
    </div>
  );
}

function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  const buttons = [...event.currentTarget.querySelectorAll('button')];
  const at = buttons.indexOf(event.target as HTMLButtonElement);
  const columns = buttons.filter(({ offsetTop }) => offsetTop === buttons[0].offsetTop).length;
  const next = {
    ArrowRight: at + 1,
    ArrowLeft: at - 1,
    ArrowDown: at + columns,
    ArrowUp: at - columns,
    Home: 0,
    End: buttons.length - 1,
  }[event.key];
  if (next === undefined) return;
  event.preventDefault();
  buttons[next]?.focus();
}
