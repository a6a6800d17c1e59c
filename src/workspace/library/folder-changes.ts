// What a library does with the files of its sessions: adding, moving, deleting, restoring and packing them.
import { folderOf, nameOf, SESSION_NAME, sessionIdOf } from '../../core/common/paths';
import { isRefusal, refuse, sentences, type Refusal, type Sentence } from '../../core/common/sentences';
import { MAIN } from '../../core/conversation/places';
import type { Relocation } from '../../core/formats/edits';
import { conversationOf } from '../../core/formats/format';
import { USUAL_FORMAT } from '../../core/formats/index';
import { projectFolderOf, PROJECTS, USUAL_HOME, type FileGroup } from '../../core/library/layout';
import { readFolder } from '../../core/text/working-folder';
import { backupsIn, purge, sessionInBackup, type Backup } from '../backups/backups';
import type { BackupKind } from '../backups/format';
import { moveToTrash, writing } from '../backups/write-files';
import { projectsAround } from '../backups/namesakes';
import { restore } from '../backups/restore';
import { orRefusal, reasonFor } from '../files/failure';
import { listFolder } from '../files/session-files';
import type { NewFile } from '../files/file-store';
import { zipOf } from '../files/zip';
import type { Work } from '../jobs/jobs';
import { addBranch, addSession, readForProject, relocatedFiles } from '../move/belongings';
import { moveSessions, type Moved, type MoveOptions, type MoveResult } from '../move/move-sessions';
import { Library } from './library';

const say = sentences({
  'moved-out-of-reach':
    'This session was moved to another project, and restoring it from here would leave it in both. Open the folder ~/.claude, and restore it there.',
  'one-project-open':
    'Only one project’s folder is open, and Suture cannot write beside it. Open the folder ~/.claude/projects instead.',
  'zip-failed': ({ reason }: { reason: Sentence }) => `The zip could not be made. ${reason.text}`,
});

/** What a restore says when it has undone a move whole. */
const AS_EXPECTED = new Set(['move-undone', 'replaced-backed-up', 'id-elsewhere']);

/** A backup or a deleted session, with the project that it lies in. */
export interface ListedBackup extends Backup {
  project: string;
}

/** The backups and the trash of a whole library, newest first. */
export async function listBackups(library: Library): Promise<ListedBackup[]> {
  const { store } = library;
  const projectOf = library.projects();
  const all = await backupsIn(store, (await listFolder(store)).homes);
  return all.map((backup) => ({
    ...backup,
    project: projectOf(backup.session) ?? (folderOf(backup.session).slice(0, -1) || store.name),
  }));
}

export function changingFolder(library: Library) {
  const { store } = library;
  function present(path: string): { group: FileGroup; title: string } | undefined {
    const listed = library.sessions.get(path);
    return listed && { group: listed, title: listed.facts.title };
  }
  async function trash(path: string): Promise<Refusal | undefined> {
    const session = present(path);
    return session && moveToTrash(store, session.group, session.title);
  }

  return {
    /** Gives the sessions that stay, each with the reason. */
    moveToTrash: (paths: string[]) =>
      library.changing(async () => {
        const refusals: (Refusal & { path: string })[] = [];
        for (const path of paths) {
          const refusal = await trash(path);
          if (refusal) refusals.push({ ...refusal, path });
        }
        return refusals;
      }),

    listBackups: async (kind: BackupKind): Promise<ListedBackup[]> =>
      (await listBackups(library)).filter((backup) => backup.kind === kind),

    filesOfBackup: (backup: Backup) => orRefusal(sessionInBackup(store, backup)),

    restore: async (backup: Backup, overLaterWork = false): Promise<{ notes: Sentence[] } | Refusal> =>
      backup.manifest?.movedTo && projectsAround(backup.session) === undefined
        ? refuse(say('moved-out-of-reach'))
        : library.changing(() => restore(store, backup, present(backup.session), { overLaterWork })),

    async purge(copies: Backup[]): Promise<Refusal | undefined> {
      for (const { path, session } of copies) {
        const result = await writing(store, session, () => purge(store, path));
        if (isRefusal(result)) return result;
      }
      return undefined;
    },

    /** The working folder that was typed, and the name of the folder that holds its sessions. */
    projectFor(typed: string): { to: string; name: string } | Refusal {
      const to = readFolder(typed);
      return isRefusal(to) ? to : { to, name: PROJECTS.nameFor(to) };
    },

    /** It can be aborted between two sessions. */
    async move(paths: string[], options: MoveOptions, work?: Work): Promise<MoveResult | Refusal> {
      const to = readFolder(options.to);
      if (isRefusal(to)) return to;
      const folder = projectsAround(projectFolderOf(paths[0] ?? ''));
      if (folder === undefined) return refuse(say('one-project-open'));
      const movable = (main: string) => ({ store, group: { main, sides: new Map() }, title: '', ...present(main) });
      const move = () =>
        library.whileBusy(() => moveSessions(paths.map(movable), { store, path: folder }, { ...options, to }, work));
      return options.isDryRun ? library.listed.then(move) : library.changing(move);
    },

    /** Restores what was moved, and puts copies in the trash. Gives what is not as it was before. */
    undoMove: (moved: Moved[]) =>
      library.changing(async () => {
        const left: Pick<Sentence, 'code' | 'text'>[] = [];
        const timeOf = ({ newPath }: Moved): number => library.sessions.get(newPath)?.file?.lastModified ?? 0;
        // Oldest first, as they were moved.
        for (const { path, newPath, kept } of moved.toSorted((a, b) => timeOf(a) - timeOf(b))) {
          const there = path === newPath ? present(path) : undefined;
          const result = await (kept ? restore(store, { path: kept, session: path }, there) : trash(newPath));
          if (isRefusal(result)) left.push({ code: result.code, text: result.refused });
          else left.push(...(result?.notes.filter(({ code }) => !AS_EXPECTED.has(code)) ?? []));
        }
        return left;
      }),

    addBeside: (neighbour: string, name: string, content: Blob, sides: NewFile[]) =>
      addBranch({ store, path: neighbour }, name, content, sides).finally(() => library.refresh()),

    /**
     * Keeps the file's name if that is an id which no session in the library has. Without `relocation`, every byte stays
     * as it is.
     */
    async importBeside(
      neighbour: string | undefined,
      file: File,
      sides: NewFile[],
      relocation?: Pick<Relocation, 'to' | 'paths'>,
    ): Promise<{ path: string; notes: Sentence[] } | Refusal> {
      const transcript = await readForProject(file);
      if (isRefusal(transcript)) return transcript;
      await library.refresh();
      const isTaken = library.listing.files.some((path) => nameOf(path).toLowerCase() === file.name.toLowerCase());
      const name = SESSION_NAME.test(file.name) && !isTaken ? file.name : `${crypto.randomUUID()}.jsonl`;
      const { cwd, sessionId } = conversationOf(new Map([[MAIN, transcript]])).about();
      // Clients look only inside a project's folder, so an empty history is given the one that the file records.
      const own = USUAL_HOME.sessionFolders.includes(store.name) ? `${PROJECTS.nameFor(cwd ?? 'imported')}/` : '';
      const path = (neighbour === undefined ? own : projectFolderOf(neighbour)) + name;
      const sources = sides.map((side) => ({ path: side.path, source: new File([side.content], nameOf(side.path)) }));
      const id = sessionId ?? sessionIdOf(file.name);
      const relocated =
        relocation &&
        (await relocatedFiles(transcript, sources, { ...relocation, home: '', id, newId: sessionIdOf(name) }));
      const added = await addSession(
        { store, path },
        relocated?.contents.get(MAIN) ?? file,
        sides.map((side) => ({ path: side.path, content: relocated?.contents.get(side.path) ?? side.content })),
      );
      await library.refresh();
      return isRefusal(added)
        ? added
        : { path, notes: relocated ? USUAL_FORMAT.moves!.describe([relocated.changes], relocation.to) : [] };
    },

    /** The sessions and their side files, under the paths that they have in the library. */
    async zip(paths: string[]): Promise<{ zip: Blob; unread: string[] } | Refusal> {
      const unread: string[] = [];
      async function* files() {
        for (const name of paths.flatMap((main) => [main, ...(present(main)?.group.sides.values() ?? [])])) {
          try {
            // Read whole, since a file that changes in mid-stream would spoil the archive.
            const file = (await store.read(name))!;
            yield { name, lastModified: file.lastModified, input: new Blob([await file.arrayBuffer()]) };
          } catch {
            unread.push(name);
          }
        }
      }
      const failed = (error: unknown): Refusal => refuse(say('zip-failed', { reason: reasonFor(error) }));
      return zipOf(files()).then((zip) => ({ zip, unread }), failed);
    },
  };
}
