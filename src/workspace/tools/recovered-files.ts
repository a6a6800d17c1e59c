import { decode } from '../../core/bytes/bytes';
import type { Job } from '../../core/common/job';
import type { Call, Checkpoint } from '../../core/conversation/calls';
import { clip, type Clip } from '../../core/conversation/row-view';
import {
  diffRows,
  isPatchable,
  sessionPatch,
  versionFile,
  versionPatch,
  zipEntries,
  type Download,
} from '../../core/reports/recovery/downloads';
import { UNKNOWN, withGapsMarked } from '../../core/reports/recovery/content';
import {
  asFinal,
  historyOf,
  wasChanged,
  type FileHistory,
  type Final,
  type VersionNote,
} from '../../core/reports/recovery/history';
import { portablePath, resolvePath, treeRows, type TreeRow } from '../../core/reports/recovery/paths';
import { touchedFiles, type ReadCheckpoint, type TouchedFile } from '../../core/reports/recovery/touches';
import type { Version } from '../../core/reports/recovery/versions';
import type { FileStore } from '../files/file-store';
import { listedStore } from '../files/memory-store';
import { zipOf } from '../files/zip';
import { latestOnly, type Worked } from '../jobs/jobs';
import type { Session } from '../session/session';

interface TreeQuestion {
  text: string;
  closed: string[];
}

export interface FileNote extends Final, Pick<VersionNote, 'isUnconfirmed'> {
  path: string;
  versions: number;
}

interface VersionView {
  text: Clip;
  /** Undefined where nothing is known of the file before. */
  diff: Clip | undefined;
  hasPatch: boolean;
  /** Its download is a zip, which keeps its name. */
  isZipped: boolean;
}

interface Recovery {
  files: Map<string, { touched: TouchedFile; history: FileHistory }>;
  skipped: number;
}

/** Chromium saves `.env` as `env`, whatever a page asks for. */
const losesDot = (name: string): boolean => name.startsWith('.');

const LARGEST_CHECKPOINT = 50_000_000;
const LONGEST_SHOWN = 100_000;
// With a text type, the browser may add .txt to a name that has no extension.
const asBlob = (text: string): Blob => new Blob([text], { type: 'application/octet-stream' });

const zipOfTexts = (entries: Download[]): Promise<Blob> =>
  zipOf(entries.map(({ name, text }) => ({ name, input: asBlob(text) })));

/** A checkpoint that is gone, too large or no text is passed over, and recovery goes by the transcript there. */
async function readCheckpoints(home: FileStore | undefined, named: readonly Checkpoint[]): Promise<ReadCheckpoint[]> {
  const texts = new Map<string, string>();
  for (const path of new Set(named.map(({ file }) => file))) {
    const file = await home?.read(path).catch(() => undefined);
    const bytes = file && file.size <= LARGEST_CHECKPOINT && (await file.arrayBuffer().catch(() => undefined));
    const text = bytes ? decode(new Uint8Array(bytes)) : undefined;
    if (text !== undefined && !text.includes('\0')) texts.set(path, text);
  }
  return named.flatMap((checkpoint) =>
    texts.has(checkpoint.file) ? { ...checkpoint, text: texts.get(checkpoint.file)! } : [],
  );
}

function* recover({ calls, checkpoints }: { calls: Call[]; checkpoints: ReadCheckpoint[] }): Job<Recovery> {
  const recovery: Recovery = { files: new Map(), skipped: 0 };
  for (const touched of yield* touchedFiles(calls, checkpoints)) {
    if (!touched.touches.some(({ kind }) => kind === 'change')) continue;
    const history = yield* historyOf(touched);
    recovery.skipped += history.skipped.length;
    if (wasChanged(history)) recovery.files.set(touched.path, { touched, history });
  }
  return recovery;
}

function* versionAt(file: TouchedFile, wanted: number): Job<Version | undefined> {
  let found: Version | undefined;
  for (const fraction of historyOf(file, (version, index) => index === wanted && (found = version))) {
    if (found) break;
    yield fraction;
  }
  return found;
}

function noteOn({ path, versions, laterChange }: FileHistory): FileNote {
  const { label, reason, asOf, isUnconfirmed } = asFinal(versions.at(-1)!, laterChange);
  return { path, versions: versions.length, label, reason, asOf, isUnconfirmed };
}

export function fileCalls(session: Session, calls: Worked<Call[]>) {
  let givenHome: FileStore | undefined;
  const checkpoints = (): Checkpoint[] => session.conversation.checkpoints?.() ?? [];
  async function sources() {
    const { origin } = session;
    const home = givenHome ?? origin?.store.homeOf?.(origin.read.main);
    const named = home ? checkpoints() : [];
    return { calls: await calls(), checkpoints: await readCheckpoints(home, named) };
  }
  const recovery = session.worked(sources, recover);
  const project = (): string => resolvePath(session.conversation.about().cwd ?? '', '');
  const tree = latestOnly(({ files }: Recovery, { text, closed }: TreeQuestion) => {
    const wanted = text.trim().toLowerCase().replaceAll('\\', '/');
    const notes = [...files.values()].map(({ history }) => noteOn(history));
    const shown = notes.filter(({ path }) => path.toLowerCase().includes(wanted));
    return treeRows(project(), shown, new Set(wanted ? [] : closed));
  });
  async function version(kind: string, path: string, index: number): Promise<Version | undefined> {
    const file = (await recovery()).files.get(path);
    return file && session.ask(kind, versionAt(file.touched, index));
  }
  const everyFile = async (): Promise<TouchedFile[]> =>
    [...(await recovery()).files.values()].map(({ touched }) => touched);

  const entries = async (): Promise<Download[]> => session.ask('zip', zipEntries(project(), await everyFile()));

  return {
    /** Where the session's checkpoints are, from the agent's folder on. */
    checkpointFiles: (): string[] => [...new Set(checkpoints().map(({ file }) => file))],
    /** For an agent's folder that came as a list of files. Call it before any file is asked for. */
    takeCheckpoints(files: { path: string; file: File }[]): void {
      givenHome = listedStore(files);
    },

    async fileCount(question: TreeQuestion): Promise<{ files: number; rows: number; skipped: number }> {
      const found = await recovery();
      return { files: found.files.size, rows: tree(found, question).length, skipped: found.skipped };
    },
    fileRows: async (question: TreeQuestion, from: number, to: number): Promise<TreeRow<FileNote>[]> =>
      tree(await recovery(), question).slice(from, to),
    fileNotes: async (): Promise<FileNote[]> =>
      [...(await recovery()).files.values()].map(({ history }) => noteOn(history)),
    fileHistory: async (path: string): Promise<FileHistory | undefined> => (await recovery()).files.get(path)?.history,

    async fileVersion(path: string, index: number): Promise<VersionView | undefined> {
      const found = await version('shown version', path, index);
      if (!found) return undefined;
      const { before, after } = found;
      const rows = before.text === UNKNOWN.text ? undefined : diffRows(before.text, after.text);
      return {
        text: clip(withGapsMarked(after.text), LONGEST_SHOWN),
        diff: rows && clip(withGapsMarked(rows.join('\n')), LONGEST_SHOWN),
        hasPatch: rows !== undefined && isPatchable(before, after, rows),
        isZipped: losesDot(versionFile(path, found).name),
      };
    },

    async exportVersion(
      path: string,
      index: number,
      as: 'file' | 'patch',
    ): Promise<{ name: string; content: Blob } | undefined> {
      const found = await version('download', path, index);
      const made = found && (as === 'file' ? versionFile(path, found) : versionPatch(project(), path, found));
      if (made && as === 'file' && losesDot(made.name)) {
        const content = await zipOfTexts([{ ...made, name: portablePath('/', `/${made.name}`) }]);
        return { name: `${made.name.slice(1)}.zip`, content };
      }
      return made && { name: made.name, content: asBlob(made.text) };
    },
    exportPatch: async (): Promise<Blob> =>
      asBlob(await session.ask('patch', sessionPatch(project(), await everyFile()))),
    exportFiles: async (): Promise<Blob> => zipOfTexts(await entries()),
    /** What the zip of all files holds. */
    recoveredFiles: async () => (await entries()).map(({ name, text }) => ({ path: name, content: asBlob(text) })),
    async latestText(path: string): Promise<string | undefined> {
      const versions = (await recovery()).files.get(path)?.history.versions;
      const found = versions && (await version('download', path, versions.length - 1));
      return found && versionFile(path, found).text;
    },
  };
}
