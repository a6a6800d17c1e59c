// Puts an archived session, or a transcript that was set aside, back where the agent finds it.
import { lineEndsIn } from '../../core/bytes/lines';
import { nameOf } from '../../core/common/paths';
import { isRefusal, sentences, type Refusal, type Sentence } from '../../core/common/sentences';
import { conversationOf } from '../../core/formats/format';
import { USUAL_HOME } from '../../core/library/layout';
import { count } from '../../core/text/words';
import { copiesOf, fileIn, ownFileIn, snapshotNow } from '../backups/backups';
import { demandNoClient, putFiles, writing } from '../backups/write-files';
import { firstRedactedLine, HOLDS_REMOVED_TEXT } from '../backups/later-work';
import { namesakeNotes } from '../backups/namesakes';
import { Failure } from '../files/failure';
import type { FileStore, NewFile } from '../files/file-store';
import { listFolder, readFiles } from '../files/session-files';
import { readRange } from '../files/source';
import { copyCheckpoint } from '../move/belongings';
import { archivedIn, type Copy, type Places } from './copies';
import { beginAlike } from './copy-in';

const say = sentences({
  'copy-gone': 'That copy is no longer there.',
  'nothing-to-bring-back': 'The session is in the history, and has everything that this copy has.',
  'differs-from-copy':
    'A session with this id is in the history, and differs from this copy. Restoring would replace that session, after a backup.',
  'replaced-by-copy': 'The version that it replaced is now the newest backup.',
  'predates-change': 'This copy is from before Suture’s last change to the session, and lacks that change.',
  'checkpoints-stay': ({ id, name }: Pick<Copy, 'id' | 'name'>) =>
    `The session’s checkpoints stay in the archive, because a page cannot keep their permissions. To let /rewind restore code, run: session-suture restore ${id} ${name}`,
  'earlier-copies': ({ copies }: { copies: number }) =>
    `The archive also has ${count(copies, 'earlier copy', 'earlier copies')}, from before the session was cut short or rewritten.`,
});

/** Whether a copy is the session, or its beginning, as it was before some save, and whether that save redacted its lines. */
async function changesSince(projects: FileStore, main: string, content: File) {
  const since = { isChanged: false, isRedacted: false };
  for (const backup of (await copiesOf(projects, main)).filter(({ kind }) => kind === 'backup')) {
    const before = await ownFileIn(projects, backup);
    if (!before || content.size > before.size || !(await beginAlike(before, content))) continue;
    const line = await firstRedactedLine(projects, backup);
    since.isChanged = true;
    since.isRedacted ||= !!line && line <= [...lineEndsIn(await readRange(content, 0, content.size))].length;
  }
  return since;
}

const PRIVATE = 0o600;

/** Gives whether the archive has any that are missing. The folder is new, so the next cleanup leaves them. */
async function bringCheckpointsBack(home: FileStore, archive: FileStore, id: string, content: File): Promise<boolean> {
  const missing: string[] = [];
  for (const path of (await listFolder(archive, `${USUAL_HOME.checkpoints!}${id}/`)).files)
    if (!(await home.read(path))) missing.push(path);
  if (!home.modes || missing.length === 0) return missing.length > 0;
  const read = await readFiles(content, []);
  const named = (!isRefusal(read) && conversationOf(read.files).checkpoints?.()) || [];
  for (const path of missing) {
    // A page's copies are all private, whatever they were. The user's file then keeps the mode that it has.
    const isUnknown = (((await archive.modes?.of(path)) ?? 0) & 0o777) === PRIVATE;
    const users = isUnknown && named.find(({ file }) => nameOf(file) === nameOf(path))?.path;
    await copyCheckpoint({ store: archive, path }, home, path, users ? await home.modes.of(users) : undefined);
  }
  return true;
}

/** Without `mayReplace`, a session is replaced only if it is the beginning of the copy, and no redaction is undone. */
export function bringBack(
  { projects, home }: Pick<Places, 'projects' | 'home'>,
  copy: Copy,
  mayReplace = false,
): Promise<{ notes: Sentence[] } | Refusal> {
  const { main } = copy.group;
  return writing(projects, main, async () => {
    await demandNoClient(projects, main);
    const content = await copy.store.read(main);
    if (!content) throw new Failure(say('copy-gone'));
    const snapshot = await snapshotNow(projects, copy.group, '');
    const original = fileIn(snapshot, main);
    const isAlike = original && (await beginAlike(original.file, content));
    if (original && !isAlike && !mayReplace) throw new Failure(say('differs-from-copy'));
    const isWanted = !original || !isAlike || original.file.size < content.size;
    const since = isWanted ? await changesSince(projects, main, content) : undefined;
    if (since?.isRedacted && !mayReplace) throw new Failure(HOLDS_REMOVED_TEXT);

    const archive = copy.archived?.archive;
    const kept = archive ? (await archivedIn(archive, 0, copy.id)).filter(({ group }) => group.main === main) : [];
    // An earlier copy has only the files that were rewritten with it.
    const latest = kept.find(({ kind }) => kind === 'archive') ?? copy;
    // They all get the present time, so that the next cleanup leaves them.
    const files: NewFile[] = isWanted ? [{ path: main, content, modified: Date.now() }] : [];
    for (const path of latest.group.sides.values()) {
      const side = !(await projects.read(path)) && (await latest.store.read(path));
      if (side) files.push({ path, content: side });
    }
    const { backup, isChanged } = await putFiles(projects, 'save', snapshot, files);
    const hasCheckpoints = !!archive && !!home && (await bringCheckpointsBack(home, archive, copy.id, content));
    if (!isChanged && !hasCheckpoints) throw new Failure(say('nothing-to-bring-back'));
    const notes = [
      backup !== undefined && say('replaced-by-copy'),
      since?.isChanged === true && say('predates-change'),
      hasCheckpoints && !home!.modes && say('checkpoints-stay', { id: copy.id, name: copy.name }),
      copy.kind === 'archive' && kept.length > 1 && say('earlier-copies', { copies: kept.length - 1 }),
      ...(await namesakeNotes(projects, main)),
    ];
    return { notes: notes.filter((note) => note !== false) };
  });
}
