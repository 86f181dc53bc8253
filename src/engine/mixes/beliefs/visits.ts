import type { Problem } from '../problem';
import type { Signs } from '../signs/signs';
import { Findings } from './findings';
import type { Habits } from './habits';
import type { Pairs } from './pairs';
import { Rota } from './rota';
import type { Trials } from './trials';

/** From one habit. Where few people have any, it would make its receiver seem popular with the rest. */
const MOST_VOTES = 2;

/** Goes through the pairs, receiver by receiver, and hands each one's belief on to its meetings. */
export class Visits {
  private readonly rota: Rota;
  /** See `Findings`. It is kept by receiver and pair too, as a sample of it would be too noisy. */
  private readonly evidence: Float64Array;
  private readonly evidenceByPair: Float32Array[];
  private unmet: Float64Array;

  constructor(
    private readonly problem: Problem,
    signs: Signs,
    private readonly habits: Habits,
    private readonly trials: Trials,
    private readonly pairs: Pairs,
  ) {
    const { seatings } = trials.meetings.market;
    this.rota = new Rota(problem, signs, seatings);
    this.evidence = new Float64Array(problem.sent.length);
    this.evidenceByPair = seatings.map(({ senders }) => new Float32Array(senders.length));
    this.unmet = habits.logFactorsUnmet();
  }

  /** Takes the sender's `kept` part of each weight from the pair's belief, and the rest from popularity. */
  make(kept?: Float64Array): Findings {
    const { problem, habits } = this;
    const { meetings } = this.trials;
    const findings = new Findings(habits.levels, this.evidence);
    this.unmet = habits.logFactorsUnmet();
    this.rota.beginVisit();
    habits.strangerShares.forEach((share, receiver) => {
      const senders = meetings.open(receiver);
      if (senders.length === 0) return;
      this.attend(receiver, senders, findings, meetings.market.weightOfShare(share), kept);
      meetings.close(receiver);
    });
    meetings.closeUntraced();
    findings.change /= Math.max(1, problem.traced.length);
    findings.sureness /= Math.max(1, problem.traced.length);
    return findings;
  }

  private attend(
    receiver: number,
    senders: Int32Array,
    findings: Findings,
    byPopularity: number,
    kept?: Float64Array,
  ): void {
    const { habits, pairs, rota, evidence, unmet } = this;
    const byPair = this.evidenceByPair[receiver];
    const { meetings, ratio, count, links } = this.trials;
    const { market, weight } = meetings;
    const { voteOf, votes, busyVotes } = habits.popularity;
    const pairWith = pairs.of(receiver);
    votes[receiver] = busyVotes[receiver] = 0;
    for (let k = 0; k < senders.length; k++) {
      const times = rota.standing(receiver, k);
      if (times === 0) continue;
      const sender = senders[k];
      const pair = pairWith(sender);
      const byLevel = findings.byLevel[pair.group];
      const withHabits = habits.writers.withHabits[sender];
      const part = kept ? kept[sender] : 1;
      const rest =
        part * (1 - withHabits) * market.weightOf(pair.plainOdds) + (1 - part) * byPopularity;
      let messages = 0;
      let coming = 0;
      let change = 0;
      let sureness = 0;
      const end = meetings.end[sender];
      for (
        let meeting = pairs.judge(pair, sender);
        meeting < end;
        meeting = meetings.next(meeting)
      ) {
        const link = links[meeting];
        const before = weight[meeting];
        const odds = pair.oddsWithout(ratio[meeting], times * withHabits * count[meeting], byLevel);
        change +=
          link * meetings.reweigh(meeting, part * withHabits * market.weightOf(odds) + rest);
        sureness += link * Math.min(1, link);
        messages += link;
        coming += (link * weight[meeting]) / before;
      }
      rota.reschedule(receiver, k, Math.max(messages, coming));
      const vote =
        Math.min(
          times * withHabits * messages * voteOf[sender],
          pair.strays + times * withHabits * MOST_VOTES,
        ) +
        times * (1 - withHabits) * messages;
      votes[receiver] += vote;
      if (pair.group > 0) busyVotes[receiver] += vote;
      findings.strays[sender] += pair.strays;
      evidence[sender] -= byPair[k];
      byPair[k] = pair.logFactor - pair.popularity * unmet[sender];
      evidence[sender] += byPair[k];
      findings.change += times * change;
      findings.sureness += times * sureness;
    }
  }
}
