// `redact`, as the command line and the API give it.
import { sentences } from '../../core/common/sentences';
import { checkForLeaks } from '../../core/leak-check/check';
import { nameRedactor } from '../../core/secrets/file-names';
import { listOf } from '../../core/text/words';
import type { Redacted, RedactOptions } from '../api/api.d';
import type { RedactedSession } from '../bulk/redact-sessions';
import type { Export } from '../export/make-export';
import { describeDoubts, describeKept } from '../../core/secrets/verdict';
import { finish } from '../jobs/jobs';
import type { Session } from '../session/session';

const say = sentences({
  'left-in-place': ({ names }: { names: string[] }) =>
    `A value is still in the name or the content of ${listOf(names)}. A copy made with --output has none.`,
});

/** A zip's members as a session's files. */
export const filesOfExport = ({ members }: Export): { path: string; content: Blob }[] =>
  members.map(({ name, pieces }) => ({ path: name.slice(name.indexOf('/') + 1), content: new Blob(pieces) }));

/** What was done to one session, as it is told. */
export function redactedIn(result: RedactedSession, { forSharing, keepIdentity, keepImages }: RedactOptions): Redacted {
  const { check, removed, unopened, isChanged } = result;
  const kept = forSharing ? describeKept({ identity: keepIdentity, images: keepImages }) : [];
  return {
    changed: isChanged,
    verdict: check.answer === 'clean' && unopened.length > 0 ? 'could-not-tell' : check.answer,
    redacted: removed.values.map(({ placeholder, kind, copies, isDoubtful }) => ({
      placeholder,
      kind,
      copies,
      ...(isDoubtful && { doubtful: true }),
    })),
    mediaRemoved: removed.media,
    thinkingRemoved: removed.thinking,
    notes: [...kept, ...describeDoubts(result)],
  };
}

/** A save renames and removes no file, so a name can still hold a value. */
export async function leftInPlace(session: Session, redacted: Redacted): Promise<Redacted> {
  const { files, redacted: values } = session.history;
  const own = [...files].map(([path, { document }]) => ({ name: path || session.name, pieces: document.pieces() }));
  const { found } = await finish(checkForLeaks(own, { values }));
  if (found.length === 0 || redacted.verdict === 'found') return redacted;
  const names = [...new Set(found.map(({ file }) => nameRedactor(values)(file)))];
  return { ...redacted, verdict: 'found', notes: [...redacted.notes, say('left-in-place', { names }).text] };
}
