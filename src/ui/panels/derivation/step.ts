import type { Derivation, SuspectRow } from '../../../engine/explain/derivation';
import type { Settings } from '../../../engine/schemes/settings';

/** What each step of the working is given. */
export interface StepProps {
  derivation: Derivation;
  /** The chosen suspect. */
  row: SuspectRow;
  role: Settings['about'];
  settings: Settings;
  nameOf(id: string): string;
}
