import { lazy, Suspense, useState } from 'react';
import { optionsOf, Segmented } from '../../kit/controls';
import styles from './answer.module.css';
import { EntropyBoxes } from './EntropyBoxes';
import { EntropyHistogram } from './EntropyHistogram';
import { Headline } from './Headline';
import { Observations } from './Observations';
import { Posterior } from './Posterior';

const VIEWS = {
  everyone: Everyone,
  node: lazy(() => import('../questions/MyNode')),
  linked: lazy(() => import('../questions/Linked')),
  compare: lazy(() => import('../questions/Compare')),
};
type ViewName = keyof typeof VIEWS;
const VIEW_OPTIONS = optionsOf<ViewName>({
  everyone: 'Everyone',
  node: 'My node',
  linked: 'Linked',
  compare: 'Compare',
});

export function Answer() {
  const [name, setName] = useState<ViewName>('everyone');
  const View = VIEWS[name];
  return (
    <>
      <Headline />
      <div className={styles.views} data-controls>
        <Segmented label="View" value={name} options={VIEW_OPTIONS} onChange={setName} />
      </div>
      <Suspense>
        <View />
      </Suspense>
    </>
  );
}

/** Each piece reads the stores by itself, so any of them can be shown alone. */
function Everyone() {
  return (
    <>
      <EntropyBoxes />
      <EntropyHistogram />
      <Observations />
      <Posterior />
    </>
  );
}
