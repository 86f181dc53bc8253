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
import { useDock } from '../../workspace/queries/dock';
import { useScenario, useScreen } from '../../workspace/workspace';
import { Answer } from './Answer';
import { ExportMenu } from './ExportMenu';

const RuleEditor = lazy(() => import('../../panels/rules/RuleEditor'));
const Dock = lazy(() => import('./Dock'));

export function ExplorePage() {
  const { tab, isAsked } = useDock();
  const content = (
    <Suspense>
      <Dock />
    </Suspense>
  );
  const dock = tab ? { label: 'Nodes', content, isAsked } : undefined;
  const inspected = useScreen((screen) => screen.inspected);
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
    <Workbench steps={steps} answer={<Answer />} dock={dock} subject={inspected}>
      <NetworkView isForBrowsing>
        <PlaybackBar />
      </NetworkView>
    </Workbench>
  );
}
