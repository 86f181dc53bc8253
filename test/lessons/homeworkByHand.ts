// The example assignment's answers from the textbook formulas, as a student would type them.
const CIRCLE = 'Ada Ben Cleo Dev Eli Fay Gus Hana Ivo Jon Kai Lea'.split(' ');

export function crowdAnswers({ pf, spies }) {
  const others = 9 - spies - 1;
  const ben = 1 - (pf * others) / 9;
  const bits = -ben * Math.log2(ben) - (1 - ben) * Math.log2((1 - ben) / others);
  return [(100 * ben).toFixed(1), bits.toFixed(2)];
}

export function lineAnswers({ pf, spy }) {
  const suspects = CIRCLE.indexOf('Kai') - CIRCLE.indexOf(spy);
  const kai = (1 - pf) / (1 - pf ** suspects);
  return [String(suspects), `${(100 * kai).toFixed(1)}%`];
}

export function otherSpies(kept) {
  return [3, 6, 9].map((ahead) => CIRCLE[(CIRCLE.indexOf(kept) + ahead) % 12]);
}
