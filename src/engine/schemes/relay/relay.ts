import { InputError } from '../../errors';
import type { Mechanics } from '../../model/scheme';
import { groupSenders } from '../../model/senderGroups';
import { refuseFatalMistakes } from '../../rules/mistakes';
import { type RuleSettings, usesTarget } from '../../rules/ruleFile';
import { scoreBroadcasts } from '../diffusion/broadcasts';
import { peersOf } from '../diffusion/flood';
import { Watch } from '../diffusion/watch';
import type { StemSettings } from '../stem/parameters';
import { keepSuccessors } from '../stem/privacyGraph';
import { BATCH } from '../stem/stem';
import { Chain } from './chain';
import { explainRelay } from './explanation';
import { linksOf } from './links';
import { Outcomes } from './outcomes';
import { RelayView } from './view';

/** Terms visited by the solver, up to which every node's worth as an adversary is worked out. */
const MAX_COST_OF_ALL_NODES = 1e10;

/** Whatever a rule file says. */
export const relay: Mechanics<StemSettings & RuleSettings> = {
  explain: explainRelay,
  prepare(graph, prior, settings) {
    const { schemeFile, successors, seed } = settings;
    if (!schemeFile) {
      throw new InputError(
        'The scheme "rules" needs a rule file. Write one in Explore, or give --scheme-file.',
      );
    }
    refuseFatalMistakes(schemeFile, settings);
    const peers = peersOf(graph, seed);
    const privacyGraph = usesTarget(schemeFile, 'successor')
      ? keepSuccessors(graph, successors, seed)
      : undefined;
    const chain = new Chain(schemeFile, linksOf(peers, privacyGraph), settings);
    const groups = groupSenders(prior);
    return {
      privacyGraph,
      against(isAdversary) {
        const outcomes = new Outcomes(chain, isAdversary);
        const view = new RelayView(outcomes, groups);
        const cost = outcomes.solver.cost / BATCH;
        if (settings.broadcast === 'diffusion') {
          const senders = {
            sent: view.sent,
            cost,
            atLastHolder: outcomes.atLastHolder.bind(outcomes),
          };
          view.broadcasts = (effort) =>
            scoreBroadcasts(
              new Watch(peers, isAdversary),
              { truth: senders, belief: senders },
              { seed, effort },
            );
        }
        if (!outcomes.equations.hasGiverParts && cost * graph.nodeCount <= MAX_COST_OF_ALL_NODES) {
          view.interceptedWith = (report) => outcomes.interceptedWithEach(view.sent, report);
        }
        return view;
      },
    };
  },
};
