#!/usr/bin/env node
import { Command } from 'commander';
import { description, version } from '../../package.json';
import { messageOf } from '../engine/errors';
import { keepingWorkers } from '../library/workers';
import { analyzeCommand } from './analyze';
import { discloseCommand } from './disclose';
import { infoCommand } from './info';
import { checkCommand, gradeCommand } from './lessons';
import { nodesCommand } from './nodes';
import { guardValues } from './options';
import { endOutput, warn } from './output';
import { compareCommand, linkedCommand, nodeCommand } from './questions';
import { rulesCommand } from './rules';
import { addServing } from './serve';
import { sweepCommand } from './sweep';

const program = new Command('anonscope').description(description).version(version);
addServing(program);
const commands = [
  analyzeCommand,
  infoCommand,
  nodeCommand,
  nodesCommand,
  linkedCommand,
  compareCommand,
  sweepCommand,
  rulesCommand,
  discloseCommand,
  checkCommand,
  gradeCommand,
];
for (const command of commands) program.addCommand(guardValues(command()));

program.addHelpText(
  'after',
  `
With no command, anonscope serves the page. For example:
  anonscope analyze graph.json --adversaries degree:1% --cost lnd --amount 100000
  anonscope node graph.json --node ALIAS --suggest
  anonscope nodes graph.json --adversaries where:address=35.0.0.0/8 --sort suspicion
  anonscope sweep --figure 7b --svg figure.svg`,
);

process.stdout.on('error', endOutput);

try {
  await keepingWorkers(() => program.parseAsync());
} catch (error) {
  warn(messageOf(error));
  process.exitCode = 1;
}
