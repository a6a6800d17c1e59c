import { isRefusal, refuse } from '../../core/common/sentences';
import { MAIN } from '../../core/conversation/places';
import { formatOf } from '../../core/formats/format';
import type { FileGroup } from '../../core/library/layout';
import { twinsOf } from '../backups/namesakes';
import { reasonFor } from '../files/failure';
import type { FileStore } from '../files/file-store';
import { readSession, type OpenRefusal } from '../files/read-session';
import { findSession, readable, readSideFiles, type SideSource } from '../files/session-files';
import type { Source } from '../files/source';
import { seldom } from '../jobs/jobs';
import { Session, type SessionState } from './session';

/** `first` comes once, as soon as there are rows to read. Reading then waits for the answer. */
export type OnOpening = (fraction: number, first?: SessionState) => Promise<void> | void;

/** Reads files that were given alone into a session. Those can only be downloaded again. */
async function load(
  session: Session,
  source: Source,
  sides: SideSource[],
  onOpening?: OnOpening,
): Promise<OpenRefusal | undefined> {
  session.name = source.name;
  let hasRows = false;
  const report = seldom((fraction) => void onOpening?.(fraction));
  const transcript = await readSession(source, (reader) => {
    const fraction = reader.base.size / source.size;
    if (!onOpening || hasRows || fraction === 1) return report(fraction);
    session.load(new Map([[MAIN, reader.sofar()]]), { isWhole: false });
    hasRows = session.rows.length > 0;
    return onOpening(fraction, hasRows ? session.state() : undefined);
  });
  if (isRefusal(transcript)) return transcript;
  const { files, unread } = await readSideFiles(formatOf(transcript), sides);
  session.load(new Map([[MAIN, transcript], ...files]));
  session.unread = [...unread, ...(session.origin?.read.unread ?? [])];
  return undefined;
}

/** Reads a session where it lies, so that it can be followed and saved. Nothing is derived until it is asked for. */
export async function loadIn(
  session: Session,
  store: FileStore,
  group: FileGroup,
  onOpening?: OnOpening,
): Promise<OpenRefusal | undefined> {
  const read = await findSession(store, group).then(readable, (error: unknown) => refuse(reasonFor(error)));
  if (isRefusal(read)) return read;
  session.origin = { store, read };
  session.version = read.version;
  [session.twins] = await twinsOf([{ store, path: group.main }]);
  return load(session, read.file, read.sideSources, onOpening);
}

/** The same for the page, which shows the rows and Doctor's verdict at once. */
export function opening(session: Session) {
  const shown = (refusal: OpenRefusal | undefined) => refusal ?? { state: session.state(), unread: session.unread };
  return {
    open: (source: Source, sides: SideSource[], onOpening?: OnOpening) =>
      load(session, source, sides, onOpening).then(shown),
    openIn: (store: FileStore, group: FileGroup, onOpening?: OnOpening) =>
      loadIn(session, store, group, onOpening).then(shown),
  };
}
