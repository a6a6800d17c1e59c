import { readFileSync, readdirSync, existsSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { createEngine } from '../../src/engine/engine';
import { createLibraryApi } from '../../src/engine/library/api';
import { unzipped } from './zip';

type Contents = string | Uint8Array;
const fileOf = (content: Contents, path: string, lastModified = 0) =>
  new File([Buffer.from(content)], basename(path), { lastModified });

export async function openEngine(content: Contents, sides: Record<string, Contents> = {}) {
  const engine = createEngine();
  const sources = Object.entries(sides).map(([path, side]) => ({ path, source: fileOf(side, path) }));
  const opened = await engine.open(fileOf(content, 'session.jsonl'), sources, () => undefined);
  if ('refused' in opened) throw new Error(opened.refused);
  return engine;
}

/** The files under a folder, by their paths inside it. */
export function filesUnder(folder: string) {
  const paths = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: 'utf8' }) : [];
  const files = paths.filter((path) => statSync(join(folder, path)).isFile());
  return Object.fromEntries(files.map((path) => [path.replaceAll('\\', '/'), readFileSync(join(folder, path))]));
}

export const openPath = (path: string) => openEngine(readFileSync(path), filesUnder(path.replace(/\.jsonl$/, '')));

/** A library of files, each newer than the one before. */
export function openLibrary(files: Record<string, Contents>) {
  const library = createLibraryApi();
  library.addFiles(Object.entries(files).map(([path, content], at) => ({ path, file: fileOf(content, path, at + 1) })));
  library.start({ name: 'projects', root: undefined, cache: new Map() }, () => undefined);
  return library;
}

type Engine = ReturnType<typeof createEngine>;
const textOf = async (blob: Blob) => Buffer.from(await blob.arrayBuffer()).toString();

/** Every version of a file, with the text that its download holds. */
export async function versionsOf(engine: Engine, path: string) {
  const notes = (await engine.fileHistory(path))?.versions ?? [];
  const versions: ((typeof notes)[number] & { name: string; text: string })[] = [];
  for (const [index, note] of notes.entries()) {
    const { name, content } = (await engine.exportVersion(path, index, 'file'))!;
    versions.push({ ...note, name, text: await textOf(content) });
  }
  return versions;
}

export const zipOf = async (engine: Engine) =>
  unzipped(new Uint8Array(await (await engine.exportFiles())!.arrayBuffer()));
