import { realpath, stat } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { unzipSync } from 'fflate';
import type { Bytes } from '../core/bytes/bytes';
import { nameOf } from '../core/common/paths';
import { sentences } from '../core/common/sentences';
import { USUAL_FORMAT } from '../core/formats/index';
import { readFolder } from '../core/text/working-folder';
import type { Imported, ImportOptions } from '../workspace/api/api.d';
import { Failure, unlessMissing, unlessRefused } from '../workspace/files/failure';
import { findSession, readable } from '../workspace/files/session-files';
import { LARGEST_FILE } from '../workspace/files/source';
import { importSession, type SessionCopy } from '../workspace/move/import-session';
import { diskStore, fileAt } from './disk-store';
import { projectsFolder } from './homes';
import { fileTarget, inHistory } from './targets';

const say = sentences({
  'no-such-file': ({ path }: { path: string }) => `${path} is no file.`,
  'zip-unreadable': ({ name }: { name: string }) => `${name} cannot be unpacked. It may not have finished downloading.`,
  'zip-too-large': ({ name }: { name: string }) => `${name} unpacks to over 2 GB, the most that Suture opens.`,
  'zip-not-one-session': ({ name, sessions }: { name: string; sessions: number }) =>
    `${name} holds ${sessions} sessions, and import takes one. Unpack it, and import each session’s file.`,
  'to-is-history': ({ to }: { to: string }) =>
    `--to takes the folder that you will run claude in, and ${to} is one of Claude Code’s own.`,
});

/** A working folder as clients name it: by its real path, with no link in it. It need not exist. */
export async function workingFolder(given: string): Promise<string> {
  const real = given === '' ? given : await unlessMissing(realpath(given));
  const to = unlessRefused(readFolder(real ?? resolve(given)));
  if (dirname(resolve(given)) === projectsFolder()) throw new Failure(say('to-is-history', { to }));
  return to;
}

/** Neither a way out of the session's folder, nor a hidden file such as the ones that macOS adds. */
const isPlainPath = (path: string): boolean => !/(^|\/)(\.|\/|$)|[\\:]/.test(path);

async function copyInZip(zip: File): Promise<SessionCopy> {
  const { name, lastModified } = zip;
  const bytes = new Uint8Array(await zip.arrayBuffer());
  let size = 0;
  let members: Record<string, Uint8Array>;
  try {
    members = unzipSync(bytes, {
      filter: (one) => isPlainPath(one.name) && (size += one.originalSize) <= LARGEST_FILE,
    });
  } catch {
    throw new Failure(say('zip-unreadable', { name }));
  }
  if (size > LARGEST_FILE) throw new Failure(say('zip-too-large', { name }));
  const { home, skim } = USUAL_FORMAT;
  const groups = home!.group(Object.keys(members), (path) => skim.opening(members[path] as Bytes));
  if (groups.length !== 1) throw new Failure(say('zip-not-one-session', { name, sessions: groups.length }));
  const unpacked = (path: string): File => new File([members[path] as Bytes], nameOf(path), { lastModified });
  const { main, sides } = groups[0]!;
  return { file: unpacked(main), sides: [...sides].map(([path, member]) => ({ path, source: unpacked(member) })) };
}

async function copyAt(path: string): Promise<SessionCopy> {
  const file = await fileAt(path);
  if (!file) throw new Failure(say('no-such-file', { path }));
  if ((await file.slice(0, 2).text()) === 'PK') return copyInZip(file);
  const { store, group } = await fileTarget(path);
  const { sideSources } = unlessRefused(readable(await findSession(store, group)));
  return { file, sides: sideSources as SessionCopy['sides'] };
}

/** Puts a session's file, with the side files beside it, or a zip of one, into the history. */
export async function importFile(path: string, { to }: ImportOptions): Promise<Imported> {
  const projects = projectsFolder();
  const store = diskStore(projects);
  const history = {
    store,
    groupOf: async (main: string) => inHistory(await fileTarget(join(projects, main)), store).group,
    writtenAt: async (main: string) => Math.floor((await stat(join(projects, main))).ctimeMs),
  };
  const folder = to === undefined ? undefined : await workingFolder(to);
  const done = await importSession(history, await copyAt(resolve(path)), folder);
  return { ...done, path: join(projects, done.path), backup: done.backup && join(projects, done.backup) };
}
