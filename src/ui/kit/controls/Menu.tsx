import type { LucideIcon } from 'lucide-react';
import { type KeyboardEvent, type ToggleEvent, useId, useRef, useState } from 'react';
import { Button, IconButton } from './Button';
import styles from './overlays.module.css';

export interface MenuItem {
  label: string;
  icon?: LucideIcon;
  /** A shortcut or a short remark, on the right. */
  hint?: string;
  disabled?: boolean;
  onSelect(): void;
}

interface MenuProps {
  label: string;
  icon: LucideIcon;
  iconOnly?: boolean;
  items: MenuItem[];
}

const GAP_PX = 4;

export function Menu({ label, icon, iconOnly, items }: MenuProps) {
  const id = useId();
  const button = useRef<HTMLButtonElement>(null);
  const [isOpen, setOpen] = useState(false);
  const trigger = {
    ref: button,
    icon,
    popoverTarget: id,
    'aria-haspopup': 'menu',
    'aria-expanded': isOpen,
  } as const;

  const toggled = ({ newState, currentTarget: menu }: ToggleEvent<HTMLDivElement>) => {
    setOpen(newState === 'open');
    if (newState !== 'open' || !button.current) return;
    const { top, bottom, right } = button.current.getBoundingClientRect();
    const fitsBelow = bottom + menu.offsetHeight + 2 * GAP_PX < innerHeight;
    menu.style.top = `${fitsBelow ? bottom + GAP_PX : Math.max(0, top - menu.offsetHeight - GAP_PX)}px`;
    menu.style.left = `${Math.max(GAP_PX, right - menu.offsetWidth)}px`;
    menu.querySelector<HTMLElement>('button:enabled')?.focus();
  };

  return (
    <>
      {iconOnly ? <IconButton label={label} {...trigger} /> : <Button {...trigger}>{label}</Button>}
      <div
        id={id}
        popover="auto"
        role="menu"
        aria-label={label}
        className={styles.menu}
        data-placed={isOpen}
        onToggle={toggled}
        onKeyDown={moveFocus}
      >
        {items.map(({ label, icon: Icon, hint, disabled, onSelect }) => (
          <button
            key={label}
            type="button"
            role="menuitem"
            disabled={disabled}
            popoverTarget={id}
            popoverTargetAction="hide"
            onClick={() => onSelect()}
          >
            {Icon && <Icon aria-hidden />}
            {label}
            {hint && <small>{hint}</small>}
          </button>
        ))}
      </div>
    </>
  );
}

function moveFocus(event: KeyboardEvent<HTMLDivElement>): void {
  if (event.key === 'Tab') event.currentTarget.hidePopover();
  const items = [...event.currentTarget.querySelectorAll<HTMLElement>('button:enabled')];
  const at = items.indexOf(event.target as HTMLElement);
  const next = { ArrowDown: (at + 1) % items.length, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
  if (next === undefined) return;
  event.preventDefault();
  items.at(next)?.focus();
}
