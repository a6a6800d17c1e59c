// The one way to redact a session. The page, the command line, the API, bulk exports and scrubbing all come here.
import type { Job } from '../../core/common/job';
import { isRefusal } from '../../core/common/sentences';
import { nameRedactor } from '../../core/secrets/file-names';
import { gallery } from '../../core/secrets/gallery';
import type { Secret } from '../../core/secrets/match/secret';
import { withPlaceholders } from '../../core/secrets/placeholders';
import type { Redact } from '../../core/secrets/redact';
import type { Replaced } from '../../core/secrets/replace-copies';
import { secretsIn } from '../../core/secrets/scan';
import { checkExport } from '../export/check-export';
import {
  isDocument,
  makeExport,
  readable,
  type Export,
  type ExportOptions,
  type ExportSource,
} from '../export/make-export';
import type { ExportCheck, Removed, Verdict } from '../../core/secrets/verdict';
import { Failure, unlessRefused } from '../files/failure';
import { Session, STILL_READING } from '../session/session';

/** A session from which some values have been taken out. */
export interface Redaction {
  session: Session;
  /** What its exports are searched for. */
  values: readonly Secret[];
  removed: Removed;
  /** Whether whatever no check can read must go too. */
  removesMedia: boolean;
  /** Only documents are made of it. Nobody resumes those, and they leave images out by themselves. */
  isForDocument?: boolean;
  /** Whether the user wants a value to stay. */
  isKept?: (secret: Secret) => boolean;
}

export const sourceOf = ({ name, history, view, shownPath }: Session): ExportSource => ({
  name,
  files: history.files,
  redacted: history.redacted,
  replacements: history.replacements,
  branches: view.branches,
  shownFile: shownPath,
});

function apply({ session, removed, isForDocument }: Redaction, command: Omit<Redact, 'kind'>): void {
  const result = session.apply({ kind: 'redact', keepsThinking: isForDocument, ...command });
  if (isRefusal(result) && result.code === 'nothing-to-redact') return;
  for (const { code, data } of unlessRefused(result).consequences) {
    if (code === 'signed-thinking-removed') removed.thinking += (data as { blocks: number }).blocks;
    if (code !== 'copies-replaced') continue;
    for (const [owner, { kind, origin, isDoubtful, placeholder }] of command.secrets.entries()) {
      const copies = (data as Replaced).byOwner.get(owner);
      if (copies) removed.values.push({ kind, origin, isDoubtful, placeholder: placeholder!, copies });
    }
  }
}

/** Takes every copy of some values out of a session, as one step that can be undone. Each value has its placeholder. */
export function* redactSession(given: Omit<Redaction, 'removed'>): Job<Redaction> {
  const { session, values, removesMedia, isForDocument } = given;
  const mediaItems = removesMedia && !isForDocument ? (yield* gallery(session.history.files)).map(({ id }) => id) : [];
  const redaction = { ...given, removed: { values: [], media: mediaItems.length, thinking: 0, files: [] } };
  if (values.length + mediaItems.length > 0)
    apply(redaction, { secrets: values, mediaItems, sparesUnshown: isForDocument });
  return redaction;
}

export interface CheckedExport extends Verdict {
  made: Export;
  check: ExportCheck;
}

/** Exports a redacted session and checks the very bytes. What only the check saw is taken out too, and checked again. */
export function* exportRedacted(
  redaction: Redaction,
  options: ExportOptions,
  name = redaction.session.name,
): Job<CheckedExport> {
  const { session, values, removesMedia, isKept } = redaction;
  function* exported(withoutFiles: string[]): Job<{ made: Export; check: ExportCheck }> {
    const made = yield* makeExport({ ...sourceOf(session), name, redacted: values }, { ...options, withoutFiles });
    return {
      made,
      check: yield* checkExport(made, { values, hasForgottenValues: session.history.hasUnknownValues }, isKept),
    };
  }
  const { withoutFiles = [] } = options;
  const first = yield* exported(withoutFiles);
  const copies = first.check.found.filter(({ isInName }) => !isInName).map(({ text }) => text);
  const unread = removesMedia ? first.check.unread : [];
  const blocks = [...new Set(unread.flatMap(({ block }) => block ?? []))];
  const files = unread.flatMap(({ block, file }) =>
    block === undefined && options.isForSharing && file.includes('/') ? file : [],
  );
  if (copies.length + blocks.length > 0) apply(redaction, { secrets: [], copies, blocks });
  redaction.removed.media += blocks.length;
  const last = copies.length + blocks.length + files.length > 0 ? yield* exported([...withoutFiles, ...files]) : first;
  return { ...last, removed: { ...redaction.removed, files }, unopened: session.unread.map(nameRedactor(values)) };
}

/** Brings out the records that only an encoding or line breaks hide, so that they are judged like any other. */
export function uncover({ history }: Session): string[] {
  const { files, causes } = readable(history.files);
  if (causes.length > 0) history.commit({ label: 'repair' }, files);
  return causes;
}

/** Redacts a copy of a session for other people to read. The session itself stays as it is. */
export function* sharedCopyOf(source: Session, options: ExportOptions): Job<Redaction & { unhidden: string[] }> {
  if (!source.isWhole) throw new Failure(STILL_READING);
  const { own = [], kept = [], keepsIdentity, keepsSecrets } = options.redacts ?? {};
  const { name, view, shownPath, unread, history } = source;
  const session = Object.assign(new Session(), {
    name,
    view,
    shownPath,
    unread,
    isWhole: true,
    history: history.copy(),
  });
  // A selection names lines of the file as it is.
  const unhidden = options.selection ? [] : uncover(session);
  const { files, redacted } = session.history;
  const unticked = new Set(kept);
  const isKept = ({ value, origin }: Secret): boolean =>
    unticked.has(value) || (origin === 'scan' && keepsSecrets === true);
  const found = yield* secretsIn(files, { includesDoubtful: true, includesIdentity: !keepsIdentity, own });
  const wanted = withPlaceholders(
    found.filter((secret) => !isKept(secret)),
    files.values(),
  );
  const redaction = yield* redactSession({
    session,
    values: [...wanted, ...redacted],
    removesMedia: !options.includesImages,
    isForDocument: isDocument(options),
    isKept,
  });
  return { ...redaction, unhidden };
}
