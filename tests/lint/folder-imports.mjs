// Fails if folders of src import each other, directly or by way of others, or if the page imports logic from
// the core. The layers are in .oxlintrc.json.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** A folder's `index.ts` and the agents' `homes.ts` list subfolders, so they stand above them. Other files stand below. */
const placeOf = (path) =>
  /\/(index|formats\/homes)(\.ts)?$/.test(path) ? join(dirname(path), 'index') : dirname(path);

/** For each folder, the folders that it imports, each with one file that does so. */
const imports = new Map();
for (const name of readdirSync('src', { recursive: true }).filter((path) => /\.tsx?$/.test(path))) {
  const file = join('src', name);
  const folder = placeOf(file);
  if (!imports.has(folder)) imports.set(folder, new Map());
  for (const [, path] of readFileSync(file, 'utf8').matchAll(/(?:from |import[ (])'(\.[^']+)'/g)) {
    const target = placeOf(join(dirname(file), path));
    if (target !== folder) imports.get(folder).set(target, file);
  }
}

const cleared = new Set();

function visit(folder, trail) {
  if (trail.includes(folder)) {
    const cycle = [...trail.slice(trail.indexOf(folder)), folder];
    const links = cycle.slice(1).map((next, at) => `  ${imports.get(cycle[at]).get(next)} imports ${next}`);
    console.error(['Folders must import one way, but:', ...links].join('\n'));
    process.exitCode = 1;
  } else if (!cleared.has(folder)) {
    for (const next of imports.get(folder)?.keys() ?? []) visit(next, [...trail, folder]);
    cleared.add(folder);
  }
}

for (const folder of imports.keys()) visit(folder, []);

/** Constants, wording, and the plumbing for text and refusals. */
const isWording = (name, path) => /\/core\/(common|text)\//.test(path) || /^([A-Z_]+$|describe|format)/.test(name);
/** Wording with other names. Add no logic: ask the workspace instead. */
const allowed = new Set('asOf leftOutLine limitsOf someOf unreadIn unredactedIn whereaboutsOf'.split(' '));

for (const name of readdirSync('src/ui', { recursive: true, encoding: 'utf8' }).filter((path) =>
  /\.tsx?$/.test(path),
)) {
  const source = readFileSync(join('src/ui', name), 'utf8');
  for (const [, names, path] of source.matchAll(/^(?:import|export) (?!type )([^;]*?) from '([^']*\/core\/[^']*)'/gm))
    for (const value of names.split(/[{},]/).map((part) => part.trim())) {
      if (!value || value.startsWith('type ') || isWording(value, path) || allowed.has(value)) continue;
      console.error(`The page takes only types and wording from the core, but src/ui/${name} imports ${value}.`);
      process.exitCode = 1;
    }
}
