import { useEffect } from 'react';
import { useClicker } from '../present/useClicker';
import { Workbench } from '../shell/Workbench';
import { MixAnswer } from './answer/MixAnswer';
import { MixStage } from './stage/MixStage';
import { stepRounds } from './stage/player';
import { AttackStep } from './steps/AttackStep';
import { TrafficStep } from './steps/TrafficStep';
import { cancelTraceOpening } from './traceFiles';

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
