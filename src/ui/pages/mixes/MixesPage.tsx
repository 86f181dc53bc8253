import { Workbench } from '../../kit/layout/Workbench';
import { MixAnswer } from '../../panels/mixes/answer/MixAnswer';
import { MixStage } from '../../panels/mixes/stage/MixStage';
import { useRoundStepper } from '../../panels/mixes/stage/player';
import { AttackStep } from '../../panels/mixes/steps/AttackStep';
import { TrafficStep } from '../../panels/mixes/steps/TrafficStep';
import { takeTrace } from '../../panels/mixes/traceFiles';
import { useOfferedTools } from '../../workspace/pageTools';
import { useScenarioTools } from '../../workspace/persistence/links';
import { useClicker } from '../../workspace/presenter/useClicker';
import { followScenarioTabs } from '../lastScenarioTab';
import { AnswerStart } from './AnswerStart';
import { ExportMenu } from './ExportMenu';
import { SweepOffer } from './SweepOffer';

followScenarioTabs();

export function MixesPage() {
  useOfferedTools({ ...useScenarioTools(), ExportMenu, files: { noun: 'trace', take: takeTrace } });
  useClicker(useRoundStepper());
  const steps = (
    <>
      <TrafficStep />
      <AttackStep />
    </>
  );
  const answer = (
    <>
      <AnswerStart />
      <MixAnswer />
      <SweepOffer />
    </>
  );
  return (
    <Workbench steps={steps} answer={answer}>
      <MixStage />
    </Workbench>
  );
}
