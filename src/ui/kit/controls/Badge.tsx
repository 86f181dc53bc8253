import type { ComponentProps } from 'react';
import styles from './controls.module.css';

interface BadgeProps extends ComponentProps<'span'> {
  tone?: 'neutral' | 'accent' | 'warning' | 'adversary';
}

export function Badge({ tone = 'neutral', ...rest }: BadgeProps) {
  return <span className={styles.badge} data-tone={tone} {...rest} />;
}
