import type { Panel } from '../../engine/lessons/lesson';
import { Note } from '../controls';
import { useAttack } from '../mixes/followAttack';
import { ContactGraph } from '../mixes/stage/ContactGraph';
import { MixStage } from '../mixes/stage/MixStage';
import { RoundPicture } from '../mixes/stage/RoundPicture';

/** The mix with its controls, or one of its pictures without any. */
export default function MixPicture({ panels }: { panels: Panel[] }) {
  const trace = useAttack((state) => state.trace);
  if (panels.includes('mix.player')) return <MixStage />;
  if (panels.includes('mix.contacts')) return <ContactGraph />;
  return trace ? <RoundPicture trace={trace} /> : <Note>Simulating traffic…</Note>;
}
