import katex from 'katex';
import 'katex/dist/katex.min.css';
import { useLayoutEffect, useRef } from 'react';

/** Only ever given numbers and fixed symbols. A node's name goes beside a formula, as plain text. */
export function Tex({ children }: { children: string }) {
  const element = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    if (element.current) katex.render(`\\displaystyle ${children}`, element.current);
  }, [children]);
  return <span ref={element} />;
}
