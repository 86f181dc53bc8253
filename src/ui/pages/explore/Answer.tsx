import { lazy, Suspense } from 'react';
import { VIEWS } from '../../../engine/scenario/focus';
import { schemeOf } from '../../../engine/schemes/registry';
import { optionsOf, Segmented } from '../../kit/controls';
import { EntropyBoxes } from '../../panels/answer/EntropyBoxes';
import { EntropyHistogram } from '../../panels/answer/EntropyHistogram';
import { Headline } from '../../panels/answer/Headline';
import { Observations } from '../../panels/answer/Observations';
import { Overall } from '../../panels/answer/Overall';
import { Posterior } from '../../panels/answer/Posterior';
import { useDock } from '../../workspace/queries/dock';
import { useOverlay, useScenario, useScreen, useWorkspace } from '../../workspace/workspace';
import styles from './explore.module.css';

const PANELS = {
  everyone: Everyone,
  node: lazy(() => import('../../panels/questions/myNode/MyNode')),
  linked: lazy(() => import('../../panels/questions/Linked')),
  compare: lazy(() => import('../../panels/questions/Compare')),
};

const NodeHeadline = lazy(() => import('../../panels/questions/myNode/NodeHeadline'));

export function Answer() {
  const { changeFocus } = useWorkspace();
  const name = useScenario(({ focus }) => focus.view);
  const hasNode = useScenario(({ focus }) => focus.myNode !== null);
  const View = PANELS[name];
  return (
    <>
      <Suspense>{name === 'node' && hasNode ? <NodeHeadline /> : <Headline />}</Suspense>
      <div className={styles.views} data-controls>
        <Segmented
          label="View"
          value={name}
          options={optionsOf(VIEWS)}
          onChange={(view) => changeFocus({ view })}
        />
      </div>
      <Suspense fallback={name === 'node' && !hasNode && <HoldClicks />}>
        <View />
      </Suspense>
    </>
  );
}

const NO_PICKING = { picker: { hint: 'One moment…', onPick: () => undefined } };

/** Until its view has loaded, a click that is meant to choose My node must not make an adversary. */
function HoldClicks() {
  useOverlay('page', NO_PICKING);
  return null;
}

/** Each panel asks the workspace by itself, so any of them can be shown alone. */
function Everyone() {
  // The figures above leave out broadcasts, so under a stem scheme these follow them closely.
  const hasStems = useScenario(({ settings }) => schemeOf(settings).capabilities.stems);
  const { tab, holdsObservations } = useDock();
  const isChosen = useScreen((screen) => screen.chosen !== null);
  return (
    <>
      <EntropyBoxes />
      <EntropyHistogram />
      {hasStems && <Overall />}
      {!holdsObservations && <Observations />}
      {(!holdsObservations || tab === 'observations' || isChosen) && <Posterior />}
      {!hasStems && <Overall />}
    </>
  );
}
