#!/usr/bin/env node
import { Command } from 'commander';
import { description, version } from '../../package.json';
import { messageOf } from '../engine/errors';
import { analyzeCommand } from './analyze';
import { compareCommand } from './compare';
import { discloseCommand } from './disclose';
import { infoCommand } from './info';
import { linkedCommand } from './linked';
import { nodeCommand } from './node';
import { warn } from './output';
import { addServing } from './serve';
import { sweepCommand } from './sweep';

const program = new Command('anonscope').description(description).version(version);
addServing(program);
const commands = [
  analyzeCommand,
  infoCommand,
  nodeCommand,
  linkedCommand,
  compareCommand,
  sweepCommand,
  discloseCommand,
];
for (const command of commands) program.addCommand(command());

// A reader such as `head` may close the pipe before the output ends.
process.stdout.on('error', () => process.exit(0));

try {
  await program.parseAsync();
} catch (error) {
  warn(messageOf(error));
  process.exitCode = 1;
}
