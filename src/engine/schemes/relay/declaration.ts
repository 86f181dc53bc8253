import type { Scheme } from '../../model/scheme';
import cloverFile from '../../rules/examples/clover.json' with { type: 'json' };
import { type RuleFile, usesTarget } from '../../rules/ruleFile';
import type { StemSettings } from '../stem/parameters';

const WHO_DIALLED =
  'The tail of an arc opened the connection, and on a two-way edge the seed decides.';

/** The scheme that a rule file describes. */
export function schemeFrom(rules: RuleFile): Scheme<StemSettings> {
  const privacyGraph = usesTarget(rules, 'successor');
  return {
    label: rules.name,
    summary:
      rules.description || 'Each holder of a transaction applies the first rule that matches.',
    noun: 'transaction',
    rules,
    caveat: () => (usesDirection(rules) ? WHO_DIALLED : undefined),
    parameters: () => (privacyGraph ? ['successors', 'broadcast'] : ['broadcast']),
    constants: () => ({ schemeFile: rules }) as Partial<StemSettings>,
    capabilities: { privacyGraph, stems: true },
    mechanics: 'relay',
  };
}

function usesDirection({ rules }: RuleFile): boolean {
  const words = rules.flatMap(({ from, moves }) => [from, ...moves.map(({ to }) => to)]);
  return words.includes('inbound') || words.includes('outbound');
}

export const clover: Scheme<StemSettings> = {
  ...schemeFrom(cloverFile as RuleFile),
  caveat: () =>
    `Follows the authors’ prototype, except that a relay with no other peer of the right kind broadcasts. Leaves out the timer that broadcasts a lost transaction. ${WHO_DIALLED}`,
};

/** Stands in the list of schemes for whichever rule file the settings hold. */
export const ownRules: Scheme<StemSettings> = {
  label: 'Your own rules',
  summary: 'A scheme that you write as a short list of rules.',
  noun: 'transaction',
  parameters: () => [],
  capabilities: { stems: true },
  mechanics: 'relay',
};
