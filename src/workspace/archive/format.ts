// The archive's stored format. docs/stored-formats.md describes it, and every later release must read it. It has no
// index, so a copy can be removed or rewritten without harm to the rest.
import { arrayOf, objectOf, parseRecord, stringOf } from '../../core/common/json';
import { sentences } from '../../core/common/sentences';
import { USUAL_HOME } from '../../core/library/layout';
import { timeInName } from '../backups/format';
import { Failure } from '../files/failure';
import { writeWhole, type FileStore } from '../files/file-store';
import { listFolder } from '../files/session-files';

const VERSION = 1;
/** In the agent's own folder, it names the archives that lie elsewhere. */
const PLACES = 'suture-archive.json';
export const MARKER = 'archive.json';
const EARLIER = 'earlier/';

export const PROJECTS = `${USUAL_HOME.sessionFolders[0]!}/`;
const OWN_FOLDERS = [PROJECTS, USUAL_HOME.checkpoints!, EARLIER];

const say = sentences({
  'archive-unknown': ({ name }: { name: string }) =>
    `${name} is damaged, or a later release of Suture wrote it. Update Suture, or repair that file.`,
  'not-an-archive': ({ name, taken }: { name: string; taken: string }) =>
    `${name} is not an archive, and already has a folder named ${taken}. Choose a new or empty folder.`,
});

async function readVersioned(store: FileStore, path: string) {
  const text = await (await store.read(path))?.text();
  // A browser makes a new file empty before it fills it.
  if (!text) return undefined;
  const fields = objectOf(parseRecord(text));
  if (fields.version !== VERSION) throw new Failure(say('archive-unknown', { name: `${store.name}/${path}` }));
  return fields;
}

async function writeVersioned(store: FileStore, path: string, fields: object = {}): Promise<void> {
  const text = `${JSON.stringify({ version: VERSION, ...fields }, null, 2)}\n`;
  await writeWhole(store, path, new Blob([text]));
}

/** Throws for an archive that this release cannot use. */
export const isArchive = async (store: FileStore): Promise<boolean> =>
  (await readVersioned(store, MARKER)) !== undefined;

/** Makes a folder an archive, unless it is one. The user's own files must never come to be taken for copies. */
export async function startArchive(store: FileStore): Promise<void> {
  if (await isArchive(store)) return;
  const taken = (await store.list(''))?.find(({ name }) => OWN_FOLDERS.includes(`${name.toLowerCase()}/`));
  // Another run may have started it meanwhile.
  if (taken && !(await isArchive(store)))
    throw new Failure(say('not-an-archive', { name: store.name, taken: taken.name }));
  await writeVersioned(store, MARKER);
}

/** The folders that the user chose for an archive, the one in use last. */
export const chosenFolders = async (home: FileStore): Promise<string[]> =>
  arrayOf((await readVersioned(home, PLACES))?.folders).flatMap((folder) => stringOf(folder) ?? []);

export async function chooseFolder(home: FileStore, folder: string): Promise<void> {
  const known = await chosenFolders(home);
  if (known.at(-1) === folder) return;
  await writeVersioned(home, PLACES, { folders: [...known.filter((other) => other !== folder), folder] });
}

/** Where copies that were replaced at some time lie. Inside, it is laid out as the archive is. */
export const earlierFolder = (at: number): string => `${EARLIER}${timeInName(at)}/`;

export const foldersIn = async (store: FileStore, folder: string): Promise<string[]> =>
  ((await store.list(folder)) ?? [])
    .flatMap(({ name, isFolder }) => (isFolder && !name.startsWith('.') ? `${folder}${name}/` : []))
    .sort();

/** Newest first. */
export const earlierFolders = async (store: FileStore): Promise<string[]> =>
  (await foldersIn(store, EARLIER)).reverse();

/** The path of every copy in an archive, and of nothing else in its folder. */
export async function* archivedFiles(store: FileStore): AsyncGenerator<string> {
  if (!(await isArchive(store))) return;
  for (const top of OWN_FOLDERS)
    for (const folder of await foldersIn(store, top)) yield* (await listFolder(store, folder)).files;
}
