import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'vite';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import which from 'which';
import { refuseStaleBuild } from '../../scripts/staleBuild.js';
import { installPackage, runNode } from '../support/installed';

refuseStaleBuild();

const manual = readFileSync('docs/library.md', 'utf8');
const blocks = (language) =>
  [...manual.matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, 'gms'))].map(
    ([, code]) => code,
  );
/** Each comment in an example is a line that it prints. */
const printedBy = (code) =>
  [...code.matchAll(/(?:\/\/|#) (.*)/g)].map(([, line]) => `${line}\n`).join('');
const examples = blocks('js').map((code, at) => ({ file: `example${at + 1}.js`, code }));

let project: string;
const write = (name, text) => writeFileSync(join(project, name), text);

beforeAll(() => {
  project = installPackage();
  write('square.csv', blocks('csv')[0]);
  for (const { file, code } of examples) write(file, code);
}, 180_000);
afterAll(() => rmSync(project, { recursive: true }));

describe('the manual', () => {
  test.each(examples)('$file prints what it says, and ends', ({ file, code }) => {
    expect(runNode(project, file)).toBe(printedBy(code));
  });

  test.skipIf(!which.sync('python3', { nothrow: true }))('the notebook recipe runs', () => {
    const [code] = blocks('python');
    const printed = execFileSync('python3', ['-c', code], { cwd: project, encoding: 'utf8' });
    expect(printed).toBe(printedBy(code));
  });
});

test('the declarations stand alone, accept the examples and catch mistakes', () => {
  write(
    'mistakes.ts',
    `import { analyze, generate } from 'anonscope';
    const network = await generate('ring:5');
    // @ts-expect-error
    await analyze(network, { scheme: 'tor' });
    // @ts-expect-error
    await analyze(network, { maxhops: 3 });
    // @ts-expect-error
    const bits: number = (await analyze(network)).entropy.median;`,
  );
  const compilerOptions = {
    strict: true,
    checkJs: true,
    noEmit: true,
    module: 'nodenext',
    types: [],
  };
  write('tsconfig.json', JSON.stringify({ compilerOptions, include: ['example*.js', '*.ts'] }));
  expect(runNode(project, resolve('node_modules/typescript/bin/tsc'))).toBe('');
});

test('a bundle for Node runs away from the package', async () => {
  const outDir = mkdtempSync(join(tmpdir(), 'anonscope-bundle-'));
  onTestFinished(() => rmSync(outDir, { recursive: true }));
  const [{ file, code }] = examples;
  await build({
    configFile: false,
    logLevel: 'error',
    root: project,
    ssr: { noExternal: true },
    build: { ssr: file, outDir, rolldownOptions: { output: { entryFileNames: 'bundle.mjs' } } },
  });
  expect(runNode(outDir, 'bundle.mjs')).toBe(printedBy(code));
});

test('a script that is given on the command line can start workers', () => {
  const [{ code }] = examples;
  expect(runNode(project, '--input-type=module', '-e', code)).toBe(printedBy(code));
});

describe('the calls', () => {
  let library: typeof import('../../src');
  let square: import('../../src').Network;
  beforeAll(async () => {
    library = await import(
      pathToFileURL(join(project, 'node_modules/anonscope/dist/library/node.js')).href
    );
    square = await library.readNetwork(join(project, 'square.csv'));
  });
  const command = (line) =>
    runNode(project, 'node_modules/anonscope/dist/cli/main.js', ...line.split(' '), '--json');
  const stems = {
    scheme: 'dandelion++',
    loops: 'fluff',
    maxHops: 4,
    adversaries: 'random:10%',
    seed: 3,
  };
  const stemFlags =
    '--scheme dandelion++ --loops fluff --max-hops 4 --adversaries random:10% --seed 3';

  test.each([
    [
      `analyze --generate k-out:40:3 ${stemFlags} --observations`,
      async () =>
        library.analyze(await library.generate('k-out:40:3'), { ...stems, observations: true }),
    ],
    [
      'analyze --generate k-out:40:3 --seed 7',
      async () => library.analyze(await library.generate('k-out:40:3', { seed: 7 })),
    ],
    [
      'analyze --network synthetic-1200 --scheme dandelion',
      async () =>
        library.analyze(await library.namedNetwork('synthetic-1200'), { scheme: 'dandelion' }),
    ],
    [
      'info square.csv --directed',
      () => library.info(join(project, 'square.csv'), { directed: true }),
    ],
    ['node square.csv --node d', () => library.node(square, { node: 'd' })],
    ['linked square.csv --trials 50', () => library.linked(square, { trials: 50 })],
    [
      'compare square.csv --versus network=towns',
      async () =>
        library.compare(square, { versus: { network: await library.namedNetwork('towns') } }),
    ],
    [
      'disclose --rounds 6 --attack sda',
      () => library.disclose(null, { rounds: 6, attack: 'sda' }),
    ],
  ])('give what %s prints', async (line, call) => {
    expect(await call()).toStrictEqual(JSON.parse(command(line)));
  });

  test('a seed fixes a generated network, whatever the seed of the analysis', async () => {
    const fixed = await library.generate('k-out:40:3', { seed: 7 });
    const [one, two] = await Promise.all([1, 2].map((seed) => library.analyze(fixed, { seed })));
    expect(two.entropy).toEqual(one.entropy);
  });

  test.each([
    [{ pf: 2 }, '--pf must be a number from 0 to 1, not 2.'],
    [{ workers: 0 }, '--workers must be a whole number from 1 to 256, not 0.'],
    [{ adversaries: ['B'] }, 'No node has the id or alias "B". Did you mean "b"?'],
    [{ adversaries: 3 }, 'adversaries must be a rule'],
    [{ 'max-hops': 3 }, 'There is no option "max-hops". Did you mean maxHops?'],
    [{ colour: 'red' }, 'There is no option "colour". Use scheme, '],
    [{ observations: 'yes' }, 'observations must be true or false'],
    ['dandelion', 'Give the options as an object'],
  ])('refuse %j', async (options, message) => {
    const error = await library.analyze(square, options).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(library.InputError);
    expect(error.message).toContain(message);
  });

  test('a network that was not awaited is named as the fault', async () => {
    await expect(library.analyze(library.generate('ring:5'))).rejects.toThrow(/await/);
  });

  test('an idle option is a warning', async () => {
    const warnings = [];
    await library.analyze(square, { pf: 0.5, onWarning: (text) => warnings.push(text) });
    expect(warnings).toEqual(['--pf had no effect with --scheme lightning and these settings.']);
  });

  test('a cancelled call leaves the next one whole', async () => {
    const cancel = new AbortController();
    const options = { signal: cancel.signal, onProgress: () => cancel.abort() };
    await expect(library.analyze(square, options)).rejects.toMatchObject({ name: 'AbortError' });
    expect((await library.analyze(square, { adversaries: 'b' })).intercepted).toBe(1 / 6);
  });
});
