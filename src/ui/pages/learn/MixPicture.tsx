import type { Panel } from '../../../engine/lessons/lesson';
import { Note } from '../../kit/controls';
import { useTrace } from '../../panels/mixes/attack';
import { ContactGraph } from '../../panels/mixes/stage/ContactGraph';
import { MixStage } from '../../panels/mixes/stage/MixStage';
import { RoundPicture } from '../../panels/mixes/stage/RoundPicture';

/** The mix with its controls, or one of its pictures without any. */
export default function MixPicture({ panels }: { panels: Panel[] }) {
  const { trace } = useTrace();
  if (panels.includes('mix.player')) return <MixStage />;
  if (panels.includes('mix.contacts')) return <ContactGraph />;
  return trace ? <RoundPicture trace={trace} /> : <Note>Simulating traffic…</Note>;
}
