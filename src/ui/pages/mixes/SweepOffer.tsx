import { SlidersHorizontal } from 'lucide-react';
import { Button } from '../../kit/controls';
import { Section } from '../../kit/layout/Section';
import { reporting } from '../../workspace/reporting';

// Loaded on demand, so that Mixes does not carry the code of Experiments.
const sweep = reporting(async () => (await import('../experiments/ownScenario')).sweepMyMix());

export function SweepOffer() {
  return (
    <Section>
      <div>
        <Button variant="quiet" icon={SlidersHorizontal} onClick={sweep}>
          Sweep by rounds in Experiments
        </Button>
      </div>
    </Section>
  );
}
