import { Step } from '../controls';
import { FollowBar } from '../follow/FollowBar';
import { NetworkView } from '../graph/NetworkView';
import { NetworkStep } from '../network/NetworkStep';
import { Workbench } from '../shell/Workbench';
import { Answer } from './answer/Answer';
import { AdversariesStep } from './steps/AdversariesStep';
import { SchemeStep } from './steps/SchemeStep';

export function ExploreTab() {
  const steps = (
    <>
      <Step number={1} title="Network">
        <NetworkStep />
      </Step>
      <SchemeStep />
      <AdversariesStep />
    </>
  );
  return (
    <Workbench steps={steps} answer={<Answer />}>
      <NetworkView>
        <FollowBar />
      </NetworkView>
    </Workbench>
  );
}
