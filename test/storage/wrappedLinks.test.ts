import { expect, test } from 'vitest';
import { handInToJson, receive } from '../../src/engine/homework/handIn';
import { packLink } from '../../src/engine/storage/link';

const handInOf = (student) => ({
  lesson: 'Routes',
  edition: 1,
  student,
  answers: Array.from({ length: 12 }, (_, at) => ({ step: at + 1, numbers: [`${Math.sqrt(at)}`] })),
});
const linkOf = async (student) =>
  `https://example.org/anonscope/#/learn/marks?s=${await packLink(handInToJson(handInOf(student)))}`;
const wrapped = (text, width, gap) => text.match(new RegExp(`.{1,${width}}`, 'g')).join(gap);
const studentsIn = async (text) =>
  (await receive({ name: 'mail.txt', bytes: Buffer.from(text) })).map(
    (one) => one.error ?? one.handIn.student,
  );

test.each(['\n', '\r\n', ' \n', '\n> ', '\r\n>> ', '=\r\n', '\n    '])(
  'a link that is wrapped with %j is read, wherever the breaks fall and whatever follows',
  async (gap) => {
    const [ada, ben] = [await linkOf('Ada'), await linkOf('Ben')];
    for (let width = 40; width <= 80; width++) {
      const [first, second] = [ada, ben].map((link) =>
        wrapped(gap[0] === '=' ? link.replace('s=', 's=3D') : link, width, gap),
      );
      expect(await studentsIn(`${first}\n${second}\nThanks\nBen\n`), `${width}`).toEqual([
        'Ada',
        'Ben',
      ]);
    }
  },
);

test('a link that a reply quotes counts once, and one with a line missing is damaged', async () => {
  const link = await linkOf('Ada');
  expect(await studentsIn(`${link}\n\n> ${wrapped(link, 70, '\n> ')}`)).toEqual(['Ada']);
  const cut = wrapped(link, 70, '\n').split('\n').toSpliced(2, 1).join('\n');
  expect(await studentsIn(cut)).toEqual([expect.stringContaining('damaged or was cut short')]);
});
