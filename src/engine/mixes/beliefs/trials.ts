import type { Problem } from '../problem';
import type { Bursts } from '../signs/bursts';
import type { Meetings } from './meetings';

/** Keeps a forced link short of certainty, so that its odds are finite. */
const ALMOST = 1 - 1e-9;

/** What the matchings say about a habit: each meeting is turned into independent trials of it. */
export class Trials {
  /** By meeting, after `assess`: it counts as so many trials, each with this likelihood ratio. */
  readonly count: Float64Array;
  readonly ratio: Float64Array;
  /** And so many of its inputs are expected to have gone to the receiver. */
  readonly links: Float64Array;
  /** By sender: how many independent messages are heeded. */
  readonly sent: Float64Array;
  /** By group: 1 unless its round is left out of account. */
  private readonly isHeeded: Uint8Array;

  constructor(
    readonly meetings: Meetings,
    private readonly problem: Problem,
    private readonly bursts: Bursts,
  ) {
    const { length } = meetings.group;
    this.count = new Float64Array(length);
    this.ratio = new Float64Array(length);
    this.links = new Float64Array(length);
    this.sent = new Float64Array(problem.sent.length);
    this.isHeeded = new Uint8Array(meetings.market.panels.groupSize.length);
    this.heed(null);
  }

  /** Takes evidence only from the messages sent in the rounds marked true, or in all of them. */
  heed(rounds: boolean[] | null): void {
    const { sent, isHeeded, meetings, bursts, problem } = this;
    const { groupOf, groupSender, groupSize } = meetings.market.panels;
    const { inputStart } = problem.trace;
    for (let t = 0; t < problem.rounds; t++) {
      for (const group of groupOf.subarray(inputStart[t], inputStart[t + 1])) {
        isHeeded[group] = Number(rounds?.[t] ?? true);
      }
    }
    sent.fill(0);
    groupSender.forEach((sender, group) => {
      const worth = bursts.worthOf(sender, groupSize[group]) * meetings.freshChanceOf(group);
      sent[sender] += isHeeded[group] * groupSize[group] * worth;
    });
  }

  assess(meeting: number): void {
    const { meetings } = this;
    const inputs = meetings.inputs[meeting];
    this.links[meeting] = ALMOST * inputs * meetings.shareOfOffers(meeting);
    const links = this.links[meeting] * meetings.freshPartOf(meeting);
    this.count[meeting] = 1;
    if (!this.isHeeded[meetings.group[meeting]]) this.ratio[meeting] = 0;
    else if (inputs > 1) this.assessSeveral(meeting, links);
    else this.ratio[meeting] = this.ratioOf(links, 1 - links, meetings.habitOf(meeting));
    // Between contacts the earlier link is likelier too, and would be counted again in this one.
    const gain = meetings.gainAsContactsOf(meeting);
    if (gain > 0) this.ratio[meeting] /= 1 + this.ratio[meeting] * gain;
  }

  private assessSeveral(meeting: number, links: number): void {
    const { meetings, bursts } = this;
    const sender = meetings.market.panels.groupSender[meetings.group[meeting]];
    const inputs = meetings.inputs[meeting];
    const outputs = meetings.outputsOf(meeting);
    let spare = 1 - links;
    if (outputs > 1) {
      // The binomial law with the mean and variance of the hypergeometric one.
      spare = ((inputs - links) * (outputs - links)) / (inputs + outputs - 1 - links);
      // That law has too few trials to reach the most links there can be, which would hold back a
      // busy sender's contacts. So it is widened halfway.
      spare = (spare + Math.min(inputs, outputs) - links) / 2;
    }
    const count = (outputs > 1 ? links + spare : 1) * bursts.worthOf(sender, inputs);
    // Less than one trial is taken for a whole one that says less.
    this.count[meeting] = Math.max(1, count);
    const ratio = this.ratioOf(links, spare, meetings.habitOf(meeting));
    this.ratio[meeting] = ratio * Math.min(1, count);
  }

  /** The odds of a link, over those that the habit gave it. */
  private ratioOf(links: number, spare: number, habit: number): number {
    const { weighsByOdds } = this.meetings.market;
    return (weighsByOdds ? links : links * Math.max(1 - ALMOST, 1 - habit)) / (spare * habit);
  }
}
