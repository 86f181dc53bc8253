// The rules of the source's layout. `npm run check:imports` applies them.
import { posix } from 'node:path';
import { parseSync, Visitor } from 'vite';

/** Each part of a folder imports only from the parts before it. */
const ORDER = {
  src: ['engine', 'report', 'workers', 'library', 'index', 'cli', 'ui'],
  'src/ui': ['kit', 'workspace', 'panels', 'pages', 'app', 'main'],
};

/** What else a folder may not import: packages by name, and source by its path. */
const FORBIDDEN = {
  'src/engine': /^(node:|comlink|react|sigma|recharts|zustand)/,
  'src/report': /^node:/,
  'src/workers': /^(react|sigma|recharts|zustand)/,
  'src/ui': /^(node:|src\/cli)/,
};

/** Every import of a file, types and lazy ones included. A relative one is given from the root. */
function importsOf(file, text) {
  const sources = [];
  if (file.endsWith('.css')) {
    for (const match of text.matchAll(/(?:@import|\bfrom) "(.+?)"/g)) sources.push(match[1]);
  } else {
    const note = ({ source }) => source?.value && sources.push(source.value);
    new Visitor({
      ImportDeclaration: note,
      ImportExpression: note,
      TSImportType: note,
      ExportAllDeclaration: note,
      ExportNamedDeclaration: note,
    }).visit(parseSync(file, text).program);
  }
  return sources.map((to) => (to.startsWith('.') ? posix.join(posix.dirname(file), to) : to));
}

const withoutEnding = (path) => path.replace(/\.tsx?$/, '');

/** The deepest folder that holds both ends of an import, and the part of it that holds each. */
function crossing(from, to) {
  const [a, b] = [from, to].map((path) => withoutEnding(path).split('/'));
  const depth = a.findIndex((name, at) => name !== b[at]);
  return { folder: a.slice(0, depth).join('/'), fromPart: a[depth], toPart: b[depth] };
}

/** The fewest imports that lead from one part back to itself, or nothing. */
function cycleThrough(start, links) {
  const trails = new Map([[start, []]]);
  for (const [part, trail] of trails) {
    for (const link of links.filter(({ fromPart }) => fromPart === part)) {
      if (link.toPart === start) return [...trail, link];
      if (!trails.has(link.toPart)) trails.set(link.toPart, [...trail, link]);
    }
  }
}

/** What breaks the rules, in words. `files` has each file's text by its path from the root. */
export function importFaults(files) {
  const paths = Object.keys(files);
  const folders = new Set(paths.flatMap(foldersAbove));
  const faults = new Set();
  const links = [];
  for (const from of paths) {
    for (const named of importsOf(from, files[from])) {
      const isIndex = folders.has(named) && !(`${named}.ts` in files);
      const to = isIndex ? `${named}/index` : named;
      for (const folder of foldersAbove(from)) {
        if (FORBIDDEN[folder]?.test(to)) faults.add(`${from} imports ${to}; ${folder} may not.`);
      }
      if (to.startsWith('src/')) links.push({ from, to, ...crossing(from, to) });
    }
  }
  for (const { from, to, folder, fromPart, toPart } of links.filter((link) => ORDER[link.folder])) {
    const order = ORDER[folder];
    const unlisted = [fromPart, toPart].find((part) => !order.includes(part));
    if (unlisted) faults.add(`${folder}/${unlisted} has no place in the order of ${folder}.`);
    else if (order.indexOf(toPart) > order.indexOf(fromPart)) {
      faults.add(`${from} imports ${to}, but ${toPart} comes after ${fromPart}.`);
    }
  }
  for (const path of folders) {
    const { dir, base } = posix.parse(path);
    const beside = links.filter(({ folder }) => folder === dir && !ORDER[dir]);
    const steps = cycleThrough(base, beside)?.map(({ from, to }) => `\n  ${from} imports ${to}`);
    if (steps) faults.add(`A cycle between the parts of ${dir}:${steps.sort().join('')}`);
  }
  return [...faults];
}

function foldersAbove(path) {
  const folder = posix.dirname(path);
  return folder === '.' ? [] : [folder, ...foldersAbove(folder)];
}
