import clover from './examples/clover.json' with { type: 'json' };
import dandelionPlusPlus from './examples/dandelion-plus-plus.json' with { type: 'json' };
import hopCounter from './examples/hop-counter.json' with { type: 'json' };
import onion from './examples/onion.json' with { type: 'json' };
import type { RuleFile } from './ruleFile';

/** Rule files to start from, by the names that the command line knows them by. */
export const RULE_EXAMPLES = {
  clover,
  'dandelion++': dandelionPlusPlus,
  'visible-counter': hopCounter,
  'hidden-counter': {
    ...hopCounter,
    name: 'Hidden hop counter',
    description:
      'A transaction makes three hops among peers, who cannot read its count, and is then broadcast.',
    visible: false,
  },
  onion,
} as Record<string, RuleFile>;

export function exampleNamed(name: unknown): RuleFile | undefined {
  return Object.entries(RULE_EXAMPLES).find(([key]) => key === name)?.[1];
}
