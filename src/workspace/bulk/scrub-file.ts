// Takes leaked values out of one session, or out of one other file.
import { concat, decode, encode, sameBytes, withoutTerminator, type Bytes } from '../../core/bytes/bytes';
import { linesIn } from '../../core/bytes/lines';
import { isRefusal, sentences } from '../../core/common/sentences';
import { IndexedFile } from '../../core/document/indexed-file';
import { USUAL_FORMAT } from '../../core/formats/index';
import { checkForLeaks } from '../../core/leak-check/check';
import type { FileGroup } from '../../core/library/layout';
import type { Secret } from '../../core/secrets/match/secret';
import { NOTHING_TO_REDACT, redact } from '../../core/secrets/redact';
import { backUp, hashed, type Snapshot } from '../backups/backups';
import { replaceFiles } from '../backups/write-files';
import { Failure, unlessRefused } from '../files/failure';
import { sourceIn, writeWhole, type FileStore, type Overwritten } from '../files/file-store';
import { readSession } from '../files/read-session';
import { finish } from '../jobs/jobs';
import { loadIn } from '../session/open';
import { saving } from '../session/save';
import { Session } from '../session/session';
import { exportRedacted, redactSession } from '../tools/redaction';
import { bytesOf, isBinary, patiently } from './agent-files';

const say = sentences({
  'binary-file': 'This is not a text file, so a placeholder could damage it. Delete it yourself if you do not need it.',
  'cannot-replace': 'The value is in the file’s name, in an id or in an encoding that Suture does not rewrite.',
  'history-in-use':
    'Claude Code is running and may add a prompt at any moment, which would be lost. Quit every Claude Code and try again, or run session-suture scrub in a terminal.',
});

export const CANNOT_REPLACE = say('cannot-replace');

/** An ordinary save, with its guards. Gives the backup's path. */
export async function scrubSession(store: FileStore, group: FileGroup, values: readonly Secret[]): Promise<string> {
  const session = new Session();
  unlessRefused(await loadIn(session, store, group));
  const redaction = await finish(redactSession({ session, values, removesMedia: false }));
  // A copy that only the independent check sees goes in the same save.
  await finish(exportRedacted(redaction, { format: 'zip' }));
  if (session.changedLines === 0) throw new Failure(NOTHING_TO_REDACT);
  return unlessRefused(await saving(session).save()).backup;
}

async function redacted(path: string, bytes: Bytes, secrets: Secret[]): Promise<Bytes> {
  if (isBinary(bytes)) throw new Failure(say('binary-file'));
  // A copy of a session must still resume, whatever its name is now.
  const hasLines = /\.jsonl\b/.test(path) || !isRefusal(await readSession(new File([bytes], 'copy')));
  let file: IndexedFile = hasLines
    ? IndexedFile.of(USUAL_FORMAT, [bytes])
    : IndexedFile.inOneLine(USUAL_FORMAT, bytes, path.endsWith('.json') ? 'value' : 'text');
  function take(copies: string[]): void {
    const plan = redact(IndexedFile.of(USUAL_FORMAT), { kind: 'redact', secrets, copies }, new Map([['file', file]]));
    if (!isRefusal(plan)) file = plan.sideFiles?.get('file') ?? file;
  }
  take([]);
  const { found } = await finish(checkForLeaks([{ name: '', pieces: file.document.pieces() }], { values: secrets }));
  if (found.length > 0) take(found.map(({ text }) => text));
  const after = concat(file.document.pieces());
  if (sameBytes(after, bytes)) throw new Failure(CANNOT_REPLACE);
  return after;
}

/** The backups of files that belong to no session lie at the top of their store, where no client reads them. */
async function snapshotOfFile(path: string, file: File): Promise<Snapshot> {
  return { main: 'scrubbed', title: '', isWhole: true, files: [await hashed(path, file)] };
}

/**
 * The new file takes the old one's name, so a hard link from the user's project keeps its content. Without `values`, the
 * file is removed.
 */
export async function replaceFile(store: FileStore, path: string, values?: Secret[]): Promise<string> {
  const file = await store.read(path);
  const content = values ? new Blob([await redacted(path, await bytesOf(file), values)]) : null;
  return (await replaceFiles(store, 'save', await snapshotOfFile(path, file!), [{ path, content }])).backup;
}

/** For a purge, which keeps no backup. */
export async function rewriteForGood(store: FileStore, path: string, values: Secret[]): Promise<void> {
  const content = await redacted(path, await bytesOf(await store.read(path)), values);
  await writeWhole(store, path, new Blob([content]));
}

/** The changed lines at their old lengths. Spaces may follow a record, and a star stands in where a placeholder is too long. */
function sameLengthLines(before: Bytes, after: Bytes): Overwritten[] | undefined {
  const newLines = [...linesIn(after)];
  const oldLines = [...linesIn(before)];
  if (newLines.length !== oldLines.length) return undefined;
  const parts: Overwritten[] = [];
  for (const [index, line] of oldLines.entries()) {
    const old = withoutTerminator(line);
    const whole = withoutTerminator(newLines[index]!);
    if (sameBytes(old, whole)) continue;
    const fitted = whole.length > old.length ? encode(decode(whole).replaceAll(/\[REDACTED[a-z\d-]*\]/g, '*')) : whole;
    if (fitted.length > old.length) return undefined;
    const padded = new Uint8Array(old.length).fill(0x20);
    padded.set(fitted);
    parts.push({ at: line.byteOffset - before.byteOffset, before: old, after: padded });
  }
  return parts;
}

/** Every running client appends to this file, and replacing it would lose what they add meanwhile. */
export async function rewritePromptHistory(store: FileStore, path: string, values: Secret[]): Promise<string> {
  const bytes = await patiently(async () => bytesOf(await sourceIn(store, path)));
  const parts = store.overwrite && sameLengthLines(bytes, await redacted(path, bytes, values));
  if (parts) {
    const backup = await backUp(store, 'backup', await snapshotOfFile(path, new File([bytes], path)));
    if (await store.overwrite!(path, parts)) return backup;
    await store.remove(backup, { recursive: true });
  }
  const { folder, isNote } = USUAL_FORMAT.clients!;
  if ((await store.list(folder))?.some(({ name }) => isNote(name))) throw new Failure(say('history-in-use'));
  return replaceFile(store, path, values);
}
