import { EntropyBoxes } from './EntropyBoxes';
import { EntropyHistogram } from './EntropyHistogram';
import { Headline } from './Headline';
import { Observations } from './Observations';
import { Posterior } from './Posterior';

/** Each piece reads the stores by itself, so any of them can be shown alone. */
export function Answer() {
  return (
    <>
      <Headline />
      <EntropyBoxes />
      <EntropyHistogram />
      <Observations />
      <Posterior />
    </>
  );
}
