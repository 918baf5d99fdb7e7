import { Search } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import styles from './SearchBox.module.css';

export function SearchBox({ label, ...rest }: ComponentProps<'input'> & { label: string }): ReactNode {
  return (
    <div className={styles.box}>
      <Search />
      <input type="search" aria-label={label} placeholder={label} {...rest} />
    </div>
  );
}
