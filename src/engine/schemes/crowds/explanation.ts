import type { Beat, Explanation, Scene } from '../../model/explanation';
import { endingAt, walkBeats } from '../phrases/beats';
import { noRelays, WALK_RULE } from '../phrases/likelihoods';
import type { StemSettings } from '../stem/parameters';

export function explainCrowds(scene: Scene<StemSettings>): Explanation {
  const { nameOf } = scene;
  const { pf } = scene.settings;
  const leave = (path: number[]): Beat => {
    const node = path[path.length - 1];
    const text = `${nameOf(node)} flips the coin, and sends the request out of the crowd, to the web server.`;
    return { ...endingAt(node, text, 'to the server'), coin: 'stop' };
  };
  return {
    beats: (transaction) => walkBeats(scene, transaction, pf, leave),
    pathRule: WALK_RULE,
    ruleOut: (observation) => () => noRelays(nameOf(observation.predecessor)),
    pf,
    isEndless: () => pf > 0,
  };
}
