import { Search } from 'lucide-react';
import type { ComponentProps } from 'react';
import styles from './controls.module.css';

export function Input({ className = '', ...rest }: ComponentProps<'input'>) {
  return (
    <input
      className={`${styles.input} ${className}`}
      autoComplete="off"
      spellCheck={false}
      {...rest}
    />
  );
}

export function SearchInput(props: ComponentProps<'input'>) {
  return (
    <span className={styles.search}>
      <Search aria-hidden />
      <Input type="search" {...props} />
    </span>
  );
}
