import { Command } from 'commander';

export function discloseCommand(): Command {
  return new Command('disclose');
}
