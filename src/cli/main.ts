#!/usr/bin/env node
import { Command } from 'commander';
import { description, version } from '../../package.json';
import { messageOf } from '../engine/errors';
import { analyzeCommand } from './analyze';
import { discloseCommand } from './disclose';
import { infoCommand } from './info';
import { printable } from './output';
import { addServing } from './serve';

const program = new Command('anonscope').description(description).version(version);
addServing(program);
for (const command of [analyzeCommand, infoCommand, discloseCommand]) program.addCommand(command());

// A reader such as `head` may close the pipe before the output ends.
process.stdout.on('error', () => process.exit(0));

try {
  await program.parseAsync();
} catch (error) {
  process.stderr.write(`anonscope: ${printable(messageOf(error))}\n`);
  process.exitCode = 1;
}
