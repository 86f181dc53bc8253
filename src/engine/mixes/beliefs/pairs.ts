import type { Signs } from '../signs/signs';
import type { Look } from './circles';
import type { Habits } from './habits';
import { PairBelief } from './pairBelief';
import type { Trials } from './trials';

/** The pairs' side of belief propagation: each sender's belief about one receiver at a time. */
export class Pairs {
  /** A reusable belief for each group and lift, with the call of `of` that last selected for it. */
  private readonly beliefs = [0, 1].map(
    () => new Map<number, { pair: PairBelief; visit: number }>(),
  );
  private visit = 0;

  constructor(
    private readonly signs: Signs,
    private readonly habits: Habits,
    private readonly trials: Trials,
  ) {}

  /** Gives each sender's belief about the receiver, under the prior for their hours. */
  of(receiver: number): (sender: number) => PairBelief {
    const { habits, beliefs } = this;
    const { hours, selves } = this.signs;
    const groupOf = habits.groups.of;
    const liftOf = hours.liftsOf(receiver);
    const self = selves.get(receiver);
    const visit = ++this.visit;
    let latest: PairBelief | undefined;
    return (sender) => {
      const lift = liftOf(sender);
      const group = groupOf[sender];
      if (sender === self) {
        const pair = new PairBelief(habits, group, lift, hours.typicalLift);
        pair.selectReceiver(receiver);
        pair.selectOneself();
        return pair;
      }
      if (latest?.lift === lift && latest.group === group) return latest;
      const kept = beliefs[group].get(lift);
      latest = kept?.pair ?? new PairBelief(habits, group, lift, hours.typicalLift);
      if (kept?.visit !== visit) {
        beliefs[group].set(lift, { pair: latest, visit });
        latest.selectReceiver(receiver);
      }
      return latest;
    };
  }

  /**
   * Works out a sender's pair with the open receiver, with each meeting's likelihood ratio taken at
   * this `worth`. Returns their first meeting.
   */
  judge(pair: PairBelief, sender: number, worth = 1): number {
    const { trials } = this;
    const { meetings } = trials;
    const first = meetings.first[sender];
    const end = meetings.end[sender];
    pair.start(sender, trials.sent[sender]);
    for (let meeting = first; meeting < end; meeting = meetings.next(meeting)) {
      trials.assess(meeting);
      pair.observe(worth * trials.ratio[meeting], trials.count[meeting]);
    }
    pair.finish();
    return first;
  }

  /** See `Look`. */
  look(receiver: number): ReturnType<Look> {
    this.trials.meetings.open(receiver);
    const pairWith = this.of(receiver);
    return (sender) => {
      const pair = pairWith(sender);
      pair.start(sender, 0);
      pair.finish();
      const before = pair.asContact(pair.probability);
      this.judge(pair, sender);
      return [before, pair.asContact(pair.probability)];
    };
  }
}
