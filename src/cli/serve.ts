import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Command } from 'commander';
import sirv from 'sirv';
import { InputError } from '../engine/errors';
import { numberParameter, parseValue } from '../engine/parameters';
import { appFolder } from '../library/nodePlatform';
import { ISOLATION_HEADERS } from '../workers/pool/isolation';

/** Fixed by default, because a browser keeps autosaved work per address. */
const PORT = numberParameter({
  label: '--port',
  help: 'the port to serve the page on; 0 picks a free one',
  default: 4747,
  min: 0,
  max: 65_535,
  whole: true,
});

export function addServing(program: Command): void {
  program
    .option('--port <number>', PORT.help, String(PORT.default))
    .allowExcessArguments()
    .helpCommand(true)
    // So that a misspelt command is named, and not the first of its flags.
    .enablePositionalOptions()
    .passThroughOptions()
    .action(async ({ port }) => {
      if (program.args.length > 0) {
        const [word] = program.args;
        const names = program.commands.map((command) => command.name()).join(', ');
        const advice = existsSync(word)
          ? `For that file, try: anonscope analyze ${word}`
          : `Use one of ${names}, or see anonscope --help.`;
        throw new InputError(`There is no command "${word}". ${advice}`);
      }
      const sendFile = sirv(appFolder(), { dev: true, etag: true });
      const server = createServer((request, response) =>
        sendFile(request, response.setHeaders(ISOLATION_HEADERS)),
      );
      await once(server.listen(parseValue(PORT, port), '127.0.0.1'), 'listening').catch((error) => {
        throw new InputError(
          `Port ${port} cannot be used (${error.code}). Pick another with --port.`,
        );
      });
      console.log(`anonscope is at http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
    });
}
