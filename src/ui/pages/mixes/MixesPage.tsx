import { useEffect } from 'react';
import { useClicker } from '../../app/presenter/useClicker';
import { Workbench } from '../../kit/layout/Workbench';
import { MixAnswer } from '../../panels/mixes/answer/MixAnswer';
import { MixStage } from '../../panels/mixes/stage/MixStage';
import { stepRounds } from '../../panels/mixes/stage/player';
import { AttackStep } from '../../panels/mixes/steps/AttackStep';
import { TrafficStep } from '../../panels/mixes/steps/TrafficStep';
import { cancelTraceOpening } from '../../panels/mixes/traceFiles';

export function MixesTab() {
  useEffect(() => cancelTraceOpening, []);
  useClicker(stepRounds);
  const steps = (
    <>
      <TrafficStep />
      <AttackStep />
    </>
  );
  return (
    <Workbench steps={steps} answer={<MixAnswer />}>
      <MixStage />
    </Workbench>
  );
}
