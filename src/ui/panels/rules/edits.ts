import { RULE_EXAMPLES } from '../../../engine/rules/examples';
import type { Move, Rule, RuleFile } from '../../../engine/rules/ruleFile';

const FIRST_VALUE = 0.5;

export function isExample(file: RuleFile): boolean {
  return Object.values(RULE_EXAMPLES).some(({ name }) => name === file.name);
}

/** A changed example gives up its name and description, lest a figure be taken for the original's. */
export function asOwn(file: RuleFile): RuleFile {
  const describesExample = Object.values(RULE_EXAMPLES).some(
    ({ description }) => description === file.description,
  );
  return {
    ...file,
    name: isExample(file) ? `${file.name}, changed` : file.name,
    description: describesExample ? undefined : file.description,
  };
}

/** A name that is typed as a chance becomes a parameter, which goes when no move names it any more. */
export function withRules(file: RuleFile, rules: Rule[]): RuleFile {
  const names = rules.flatMap(({ moves }) =>
    moves.flatMap(({ chance }) => (typeof chance === 'string' ? chance : [])),
  );
  const known = new Map(Object.entries(file.parameters ?? {}));
  const parameters = Object.fromEntries(
    names.map((name) => [name, known.get(name) ?? { default: FIRST_VALUE }]),
  );
  return asOwn({ ...file, parameters: names.length > 0 ? parameters : undefined, rules });
}

/** The first rule starts the transaction off, and each later one catches whatever is left. */
export function nextRule({ rules }: RuleFile): Rule {
  return { ...(rules.length === 0 && { from: 'self' }), moves: [{ to: 'outbound' }] };
}

/** The new move goes before the one that takes the rest, which a sentence names last. */
export function withAnotherMove(rule: Rule): Rule {
  const taker = rule.moves.findIndex(({ chance }) => chance === undefined);
  const move: Move = taker < 0 ? { to: 'broadcast' } : { chance: 0.1, to: 'broadcast' };
  return { ...rule, moves: rule.moves.toSpliced(taker < 0 ? rule.moves.length : taker, 0, move) };
}

export function swapped<Item>(items: Item[], a: number, b: number): Item[] {
  return items.with(a, items[b]).with(b, items[a]);
}
