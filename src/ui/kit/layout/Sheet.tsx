import { createContext, type ReactNode, use } from 'react';
import { createPortal } from 'react-dom';

export const SheetContext = createContext<HTMLElement | null>(null);

/** Details of something in a Workbench's picture: under the answer, or on a phone under the picture. */
export function Sheet({ children }: { children: ReactNode }) {
  const place = use(SheetContext);
  return place && createPortal(children, place);
}
