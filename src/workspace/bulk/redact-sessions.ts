// Redacts and exports many sessions with one profile. Each is read twice, and only one is in memory at a time.
import { nameOf, safeFileName, sessionIdOf } from '../../core/common/paths';
import type { Refusal } from '../../core/common/sentences';
import { nameRedactor } from '../../core/secrets/file-names';
import type { Secret } from '../../core/secrets/match/secret';
import type { Profile } from '../../core/secrets/profile';
import { isDocument, type ExportOptions } from '../export/make-export';
import { orRefusal, unlessRefused } from '../files/failure';
import { finish } from '../jobs/jobs';
import { Session } from '../session/session';
import { exportRedacted, redactSession, uncover, type CheckedExport } from '../tools/redaction';
import { SharedValues, valuesIn } from './values';

/** A session that is read only when its turn comes. */
interface BulkSession {
  /** Its last part names the export. */
  path: string;
  open(): Promise<Session>;
}

export interface RedactedSession extends CheckedExport {
  /** With the redaction applied. */
  session: Session;
  /** Whether the export differs from the session as it was read. */
  isChanged: boolean;
}

/** `name` is redacted, and no two sessions share one. */
export type SessionResult<Source = BulkSession> = { source: Source; name: string } & (RedactedSession | Refusal);

export interface BulkProgress {
  step: 'finding' | 'redacting';
  done: number;
  total: number;
}

async function redactOne(
  name: string,
  session: Session,
  values: Secret[],
  { kinds }: Profile,
  options: ExportOptions,
): Promise<RedactedSession> {
  const before = session.history.files;
  const removesMedia = kinds.includes('media');
  const redaction = await finish(redactSession({ session, values, removesMedia, isForDocument: isDocument(options) }));
  const exported = await finish(exportRedacted(redaction, options, name));
  const { content } = exported.made;
  const after = 'files' in content ? content.files : session.history.files;
  return {
    ...exported,
    session,
    isChanged: [...before].some(([path, file]) => after.get(path)?.document !== file.document),
  };
}

/** Gives names that differ even where a file system ignores case. */
function namer(values: readonly Secret[]): (path: string) => string {
  const redactName = nameRedactor(values);
  const used = new Set<string>();
  return (path) => {
    const id = sessionIdOf(safeFileName(redactName(nameOf(path))));
    let name = id;
    for (let number = 2; used.has(name.toLowerCase()); number++) name = `${id.slice(0, 130)}-${number}`;
    used.add(name.toLowerCase());
    return `${name}.jsonl`;
  };
}

/** Gives one result for each session, in order. It writes nothing. A pattern can run for ever: see `valuesIn`. */
export async function* redactSessions<Source extends BulkSession>(
  sessions: readonly Source[],
  profile: Profile,
  options: Omit<ExportOptions, 'hasPlainName' | 'selection'>,
  onProgress?: (progress: BulkProgress) => unknown,
): AsyncGenerator<SessionResult<Source>> {
  const shared = new SharedValues();
  const searched = new Map<BulkSession, string>();
  async function search(of: BulkSession): Promise<Session> {
    const session = await of.open();
    const { version } = session;
    if (options.isForSharing || isDocument(options)) uncover(session);
    const { files } = session.history;
    if (searched.get(of) !== version) shared.add(unlessRefused(await finish(valuesIn(files, profile))), files);
    searched.set(of, version);
    return session;
  }

  const total = sessions.length;
  for (const [done, session] of sessions.entries()) {
    await onProgress?.({ step: 'finding', done, total });
    // One that fails is tried again below, and reported there.
    await search(session).catch(() => undefined);
  }
  const nameFor = namer(shared.all());
  for (const [done, session] of sessions.entries()) {
    await onProgress?.({ step: 'redacting', done, total });
    const name = nameFor(session.path);
    const result = await orRefusal(
      search(session).then((opened) => redactOne(name, opened, shared.all(), profile, options)),
    );
    yield { source: session, name, ...result };
  }
}
