import { Step } from '../../kit/controls';
import { Workbench } from '../../kit/layout/Workbench';
import { NetworkView } from '../../panels/graph/NetworkView';
import { NetworkStep } from '../../panels/network/NetworkStep';
import { PlaybackBar } from '../../panels/playback/PlaybackBar';
import { AdversariesStep } from '../../panels/setup/AdversariesStep';
import { SchemeStep } from '../../panels/setup/SchemeStep';
import { useOfferedTools } from '../../workspace/pageTools';
import { useScenarioTools } from '../../workspace/persistence/links';
import { Answer } from './Answer';
import { ExportMenu } from './ExportMenu';

export function ExplorePage() {
  useOfferedTools({ ...useScenarioTools(), ExportMenu });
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
        <PlaybackBar />
      </NetworkView>
    </Workbench>
  );
}
