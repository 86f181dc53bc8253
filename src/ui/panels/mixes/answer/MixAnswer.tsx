import { EntropyByRounds, SuccessByRounds } from './ByRounds';
import { Comparison } from './Comparison';
import { MessagePosterior } from './MessagePosterior';
import { MixHeadline } from './MixHeadline';
import { Profiles } from './Profiles';
import { Reliability } from './Reliability';

/** Each panel asks the workspace by itself, so any of them can be shown alone. */
export function MixAnswer() {
  return (
    <>
      <MixHeadline />
      <Profiles />
      <MessagePosterior />
      <EntropyByRounds />
      <SuccessByRounds />
      <Reliability />
      <Comparison />
    </>
  );
}
