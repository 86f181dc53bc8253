import type { Command } from 'commander';

/** Lists a command's flags under headings, in this order. Those in no group go under `rest`. */
export function groupFlags(command: Command, groups: Record<string, string[]>, rest: string) {
  const headings = [...Object.keys(groups), rest];
  const headingOf = (name: string) => headings.find((one) => groups[one]?.includes(name)) ?? rest;
  for (const option of command.options) option.helpGroup(`${headingOf(option.attributeName())}:`);
  return command.configureHelp({
    groupItems(_, visible, groupOf) {
      const present = new Set([...headings.map((one) => `${one}:`), ...visible.map(groupOf)]);
      const grouped = [...present].map(
        (heading) => [heading, visible.filter((item) => groupOf(item) === heading)] as const,
      );
      return new Map(grouped.filter(([, items]) => items.length > 0));
    },
  });
}
