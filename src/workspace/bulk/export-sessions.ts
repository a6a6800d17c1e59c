// A bulk export as one zip: made and checked first, and packed once the user has seen the verdicts. Its manifest leaves
// with the files, so it holds no value, no folder and no profile text.
import { isRefusal, type Refusal } from '../../core/common/sentences';
import type { Profile } from '../../core/secrets/profile';
import type { ExportCheck } from '../../core/secrets/verdict';
import type { ExportOptions } from '../export/make-export';
import { unlessRefused } from '../files/failure';
import { readAll, type SessionOnDisk } from '../files/session-files';
import { hashOf } from '../files/source';
import { zipOf } from '../files/zip';
import { Session } from '../session/session';
import { redactSessions, type BulkProgress, type SessionResult } from './redact-sessions';

export type Verdict = ExportCheck['answer'] | 'failed';

interface ManifestFile {
  name: string;
  verdict: ExportCheck['answer'];
  bytes: number;
  sha256: string;
}

interface ManifestEntry {
  session: string;
  verdict: Verdict;
  /** False if its files were left out. */
  isIncluded: boolean;
  files: ManifestFile[];
  replaced: { placeholder: string; kind: string; copies: number }[];
  mediaRemoved: number;
  /** The kinds of what is still there. */
  found: string[];
  /** What the check could not read, such as `image`. */
  notChecked: string[];
  /** Side files that could not be read, and are not in the export. */
  unread: string[];
  /** The code of the refusal, if it failed. */
  failure?: string;
}

const distinct = (items: readonly string[]): string[] => [...new Set(items)];

function verdictOn(name: string, { found, copiesLeft, remaining, unread }: ExportCheck): ManifestFile['verdict'] {
  if (found.some(({ file }) => file === name)) return 'found';
  // Findings with no place could be in any of the session's files.
  if (remaining.length > 0 || copiesLeft > found.length) return 'found';
  return unread.some(({ file }) => file === name) ? 'could-not-tell' : 'clean';
}

async function manifestEntry(result: SessionResult): Promise<ManifestEntry> {
  const nothing = { files: [], replaced: [], mediaRemoved: 0, found: [], notChecked: [], unread: [] };
  if (isRefusal(result))
    return { session: result.name, verdict: 'failed', isIncluded: false, ...nothing, failure: result.code };
  const { made, check, removed, unopened } = result;
  const shown = (name: string, member = name): string =>
    check.found.some(({ file, isInName }) => isInName && file === member) ? '[REDACTED]' : name;
  const files: ManifestFile[] = [];
  for (const { name, pieces } of made.members) {
    const content = new Blob(pieces);
    files.push({
      name: shown(name),
      verdict: verdictOn(name, check),
      bytes: content.size,
      sha256: await hashOf(content),
    });
  }
  return {
    session: shown(result.name, made.members[0]!.name),
    verdict: check.answer,
    isIncluded: true,
    files,
    replaced: removed.values.map(({ placeholder, kind, copies }) => ({ placeholder, kind, copies })),
    mediaRemoved: removed.media,
    found: distinct([...check.found.map(({ kind }) => kind), ...check.remaining]),
    notChecked: distinct(check.unread.map(({ what }) => what)),
    unread: unopened,
  };
}

export interface ExportedSession {
  path: string;
  entry: ManifestEntry;
  /** Why it failed. This can name private things, so the manifest has only its code. */
  refused: string | undefined;
}

export function exportingMany() {
  let last: { profile: Profile; made: { entry: ManifestEntry; members: { name: string; input: Blob }[] }[] };
  return {
    /** A pattern can run for ever, so call this only in a worker of its own. */
    async exportSessions(
      paths: string[],
      filesOf: (path: string) => Promise<(SessionOnDisk & { file: File }) | Refusal>,
      profile: Profile,
      options: ExportOptions,
      onProgress?: (progress: BulkProgress) => unknown,
    ): Promise<ExportedSession[]> {
      async function open(path: string): Promise<Session> {
        const found = unlessRefused(await filesOf(path));
        const { files, unread } = await readAll(found);
        const session = Object.assign(new Session(), { unread, version: found.version });
        session.load(files);
        return session;
      }
      const sessions = paths.map((path) => ({ path, open: () => open(path) }));
      const exported: ExportedSession[] = [];
      last = { profile, made: [] };
      for await (const result of redactSessions(sessions, profile, options, onProgress)) {
        const entry = await manifestEntry(result);
        // As blobs, which the browser can move out of memory.
        const members = isRefusal(result)
          ? []
          : result.made.members.map(({ name, pieces }) => ({ name, input: new Blob(pieces) }));
        last.made.push({ entry, members });
        exported.push({ path: result.source.path, entry, refused: isRefusal(result) ? result.refused : undefined });
      }
      return exported;
    },

    /** The last export's sessions that have one of these verdicts. The manifest lists the others too. */
    zipOfExport(verdicts: Verdict[]): Promise<Blob> {
      const isIncluded = ({ verdict }: ManifestEntry): boolean => verdict !== 'failed' && verdicts.includes(verdict);
      const entries = last.made.map(({ entry }) => ({ ...entry, isIncluded: isIncluded(entry) }));
      const { kinds, patterns, strings } = last.profile;
      const profile = { kinds, patterns: patterns.length, strings: strings.length };
      const manifest = { format: 'suture-manifest', version: 1, profile, sessions: entries };
      return zipOf([
        { name: 'manifest.json', input: `${JSON.stringify(manifest, null, 2)}\n` },
        ...last.made.flatMap(({ entry, members }) => (isIncluded(entry) ? members : [])),
      ]);
    },
  };
}
