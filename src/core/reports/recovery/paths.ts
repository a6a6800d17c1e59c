import { decode, encode } from '../../bytes/bytes';
import { kept } from '../../common/collections';

export const isWindowsPath = (path: string): boolean => /^([A-Za-z]:([\\/]|$)|\\\\|\/\/[^/])/.test(path);
/** Under a home folder or a variable, whose value the transcript does not give. */
const isUnrooted = (path: string): boolean => /^[~$]/.test(path);

/** One spelling of a path: absolute if `cwd` allows, with forward slashes and no `.` or `..`. */
export function resolvePath(path: string, cwd: string): string {
  const isWindows = isWindowsPath(cwd) || isWindowsPath(path);
  // Git Bash spells D:\ as /d/.
  const spell = (text: string): string =>
    isWindows ? text.replaceAll('\\', '/').replace(/^\/([a-z])(?=\/|$)/i, '$1:') : text;
  const own = spell(path);
  const whole = !cwd || own.startsWith('/') || isWindowsPath(own) || isUnrooted(own) ? own : `${spell(cwd)}/${own}`;
  const root = (isWindows ? /^([a-z]:\/|\/\/?)?/i : /^\/?/).exec(whole)![0];
  const parts: string[] = [];
  for (const part of whole.slice(root.length).split('/')) {
    if (part === '..' && (root || /^[^~$.]/.test(parts.at(-1) ?? ''))) parts.pop();
    else if (part !== '' && part !== '.') parts.push(part);
  }
  return root.toUpperCase() + parts.join('/');
}

/** The same for every spelling of one file. */
export const pathKey = (path: string): string => (isWindowsPath(path) ? path.toLowerCase() : path);

/** The path from `folder` on, if it lies inside it. */
export function within(folder: string, path: string): string | undefined {
  const prefix = folder.endsWith('/') ? folder : `${folder}/`;
  return folder && pathKey(path).startsWith(pathKey(prefix)) ? path.slice(prefix.length) : undefined;
}

/** In bytes. Disks allow a name 255, and a copy's number must fit too. macOS allows a whole path 1,024. */
const LONGEST = { name: 248, path: 700 };

/** The end of a text, since the end of a name holds its extension. */
function lastBytes(text: string, most: number): string {
  const bytes = encode(text);
  return bytes.length <= most ? text : decode(bytes.subarray(-most)).replace(/^\ufffd+/, '');
}

function safePart(part: string): string {
  const plain = part.toWellFormed().replace(/[\x00-\x1f\x7f<>:"|?*\\\p{Bidi_Control}]|[. ]$/gu, '_');
  const name = lastBytes(plain, LONGEST.name);
  // Unpacked as it is, a .git folder would bring hooks and settings that git runs.
  return /^((con|prn|aux|nul|com\d|lpt\d) *(\.|$)|\.git$)/i.test(name) ? `_${name}` : name;
}

/** A relative path that stays inside the folder that it is unpacked in, on every system. */
export function portablePath(folder: string, path: string): string {
  const relative = within(folder, path) ?? `_outside/${path.replace(/^([A-Z]):/, '$1')}`;
  const parts = relative.split('/').filter(Boolean).slice(-LONGEST.path).map(safePart);
  while (encode(parts.join('/')).length > LONGEST.path) parts.shift();
  return parts.join('/') || '_';
}

/** Numbers the paths that would overwrite another, or its folder, on a disk that ignores case. */
export function withoutCollisions(paths: readonly string[]): string[] {
  const folded = (path: string): string => path.normalize().toLowerCase();
  const taken = new Set(
    paths.flatMap((path) => [...path.matchAll(/\//g)].map(({ index }) => folded(path.slice(0, index)))),
  );
  const copies = new Map<string, number>();
  return paths.map((path) => {
    let free = path;
    while (taken.has(folded(free))) {
      const copy = (copies.get(folded(path)) ?? 1) + 1;
      copies.set(folded(path), copy);
      free = path.replace(/(?<=[^/])(\.[^./]*)?$/, ` (${copy})$1`);
    }
    taken.add(folded(free));
    return free;
  });
}

export type TreeRow<T> = { name: string; depth: number } & ({ folder: string } | { file: T });

interface Folder<T> {
  folders: Map<string, Folder<T>>;
  files: [string, T][];
}

const DEEPEST = 60;
let collator: Intl.Collator | undefined;
const byName = <T>(items: Iterable<[string, T]>): [string, T][] =>
  [...items].sort(([a], [b]) => (collator ??= new Intl.Collator('en', { numeric: true })).compare(a, b));

/** Files as the rows of a tree: the project's own, then the rest. A folder that holds only a folder shares its row. */
export function treeRows<T extends { path: string }>(
  project: string,
  files: readonly T[],
  closed: ReadonlySet<string>,
): TreeRow<T>[] {
  const empty = (): Folder<T> => ({ folders: new Map(), files: [] });
  const inside = empty();
  const outside = empty();
  for (const file of files) {
    const relative = within(project, file.path);
    const parts = (relative ?? file.path).split('/');
    const name = parts.splice(Math.min(DEEPEST, parts.length - 1)).join('/');
    let folder = relative === undefined ? outside : inside;
    for (const part of parts) folder = kept(folder.folders, part, empty);
    folder.files.push([name, file]);
  }
  const rows: TreeRow<T>[] = [];
  function list({ folders, files: own }: Folder<T>, above: string, depth: number): void {
    for (let [name, folder] of byName(folders)) {
      while (folder.files.length === 0 && folder.folders.size === 1) {
        const [part, only] = [...folder.folders][0]!;
        name = `${name}/${part}`;
        folder = only;
      }
      const key = `${above}${name}/`;
      rows.push({ name: `${name}/`, depth, folder: key });
      if (!closed.has(key)) list(folder, key, depth + 1);
    }
    for (const [name, file] of byName(own)) rows.push({ name, depth, file });
  }
  list(inside, './', 0);
  list(outside, '', 0);
  return rows;
}
