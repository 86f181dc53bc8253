import { lazy, Suspense, useState } from 'react';
import { ownRulesOf } from '../../../engine/schemes/registry';
import { Step } from '../../kit/controls';
import { Workbench } from '../../kit/layout/Workbench';
import { NetworkView } from '../../panels/graph/NetworkView';
import { NetworkStep } from '../../panels/network/NetworkStep';
import { PlaybackBar } from '../../panels/playback/PlaybackBar';
import { AdversariesStep } from '../../panels/setup/AdversariesStep';
import { SchemeStep } from '../../panels/setup/SchemeStep';
import { useOfferedTools } from '../../workspace/pageTools';
import { useScenarioTools } from '../../workspace/persistence/links';
import { useScenario } from '../../workspace/workspace';
import { Answer } from './Answer';
import { ExportMenu } from './ExportMenu';

const RuleEditor = lazy(() => import('../../panels/rules/RuleEditor'));

export function ExplorePage() {
  useOfferedTools({ ...useScenarioTools(), ExportMenu });
  const [wantsEditor, setWantsEditor] = useState(false);
  // An undo can take the rules away from under the editor.
  const hasOwnRules = useScenario(({ settings }) => Boolean(ownRulesOf(settings)));
  const steps =
    wantsEditor && hasOwnRules ? (
      <Suspense>
        <RuleEditor onDone={() => setWantsEditor(false)} />
      </Suspense>
    ) : (
      <>
        <Step number={1} title="Network">
          <NetworkStep />
        </Step>
        <SchemeStep onEditRules={() => setWantsEditor(true)} />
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
