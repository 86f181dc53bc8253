import { Step } from '../../kit/controls';
import { Workbench } from '../../kit/layout/Workbench';
import { Answer } from '../../panels/answer/Answer';
import { NetworkView } from '../../panels/graph/NetworkView';
import { NetworkStep } from '../../panels/network/NetworkStep';
import { FollowBar } from '../../panels/playback/FollowBar';
import { AdversariesStep } from '../../panels/setup/AdversariesStep';
import { SchemeStep } from '../../panels/setup/SchemeStep';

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
