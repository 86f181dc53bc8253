import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { anonscope, scratchFile } from '../support/cli';

const manual = readFileSync('docs/rules.md', 'utf8');
const block = (language) =>
  new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, 'ms').exec(manual)?.[1] ?? '';

test('the manual’s commands lead from its rule file to a figure', () => {
  const rules = scratchFile('two.json', block('json'));
  const paths = {
    'two.json': rules,
    'figure.svg': join(dirname(rules), 'figure.svg'),
    'k-out:300:8': 'k-out:40:4',
  };
  for (const line of block('sh').trim().split('\n')) {
    const words = line.split(' ').map((word) => paths[word] ?? word);
    expect(anonscope(...words.slice(1)), line).toMatchObject({ status: 0, stderr: '' });
  }
  expect(readFileSync(paths['figure.svg'], 'utf8')).toContain('Two free hops');
});
