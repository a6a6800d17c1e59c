import type { Job } from '../../core/common/job';
import { refuse, sentences, type Refusal } from '../../core/common/sentences';
import { eachLine, findSideFile, type Files } from '../../core/document/files';
import { eachString, sideFilesNamedIn } from '../../core/formats/format';
import type { LineString } from '../../core/formats/strings';
import { countCopies, listPlaces, type Finding, type ListedPlace } from '../../core/secrets/count-copies';
import { nameRedactor } from '../../core/secrets/file-names';
import { gallery, type MediaItem } from '../../core/secrets/gallery';
import { ownText, type Secret } from '../../core/secrets/match/secret';
import { partOf, secretsIn, type Wanted } from '../../core/secrets/scan';
import { groupOf } from '../../core/secrets/verdict';
import { formatNumber } from '../../core/text/words';
import { finish, type OnProgress } from '../jobs/jobs';
import type { Session } from '../session/session';

export type GroupedFinding = Finding & { group: ReturnType<typeof groupOf> };

interface ScanResult {
  findings: GroupedFinding[];
  mediaItems: MediaItem[];
}

const MOST_MATCHES = 5000;
const SHORTEST_MATCH = 3;

const say = sentences({
  'too-many-matches': ({ most }: { most: number }) =>
    `That pattern matches over ${formatNumber(most)} different values. Make it narrower.`,
  'no-match': ({ shortest }: { shortest: number }) => `That pattern matches nothing of ${shortest} characters or more.`,
});

function* scan(files: Files, wanted: Wanted): Job<ScanResult> {
  const secrets = yield* partOf(0, 0.7, secretsIn(files, wanted));
  const counted = yield* partOf(0.7, 0.95, countCopies(files, secrets));
  const findings = counted.map((finding) => ({ ...finding, group: groupOf(finding) }));
  return { findings, mediaItems: yield* partOf(0.95, 1, gallery(files)) };
}

export function* matchesOf(files: Files, pattern: RegExp): Job<string[] | Refusal> {
  const matches = new Set<string>();
  function visit({ text, role }: LineString): void {
    if (role === 'structure' || matches.size > MOST_MATCHES) return;
    for (const [whole, group = whole] of text.matchAll(pattern))
      if (group.trim().length >= SHORTEST_MATCH && matches.size <= MOST_MATCHES) matches.add(group.toWellFormed());
  }
  yield* eachLine(files, (entry, transcript) => eachString(transcript, entry, visit, 'everything'));
  if (matches.size > MOST_MATCHES) return refuse(say('too-many-matches', { most: MOST_MATCHES }));
  return matches.size > 0 ? [...matches] : refuse(say('no-match', { shortest: SHORTEST_MATCH }));
}

export function redacting(session: Session) {
  let scanned: readonly Secret[] = [];
  return {
    async scan(options: Wanted, onProgress?: OnProgress): Promise<ScanResult> {
      const result = await session.ask('scan', scan(session.history.files, options), onProgress);
      scanned = result.findings;
      return result;
    },

    /** Texts of the user's own, as the values that a scan or a redaction takes. */
    ownValues: (texts: string[]): Secret[] => texts.map(ownText),

    /** The findings of the user's own values alone. No other scan cancels this. */
    async findingsOf(own: Secret[]): Promise<Finding[]> {
      const { findings } = await finish(scan(session.history.files, { own }));
      return findings.filter(({ origin }) => origin === 'user');
    },

    /** Each place where a value that the last scan found stands. */
    placesOf(value: string): Promise<ListedPlace[]> {
      const index = scanned.findIndex((secret) => secret.value === value);
      return session.run(listPlaces(session.history.files, scanned, index));
    },

    /** The side files that the session refers to, but that were not opened with it. */
    missingSideFiles(): string[] {
      const { files, redacted } = session.history;
      const missing = sideFilesNamedIn(session.transcript).filter((name) => !findSideFile(files.keys(), name));
      if (missing.length === 0) return [];
      // A redaction changes the name where it is mentioned, but not the file's own.
      const renamed = [...files.keys()].map(nameRedactor(redacted));
      return missing.filter((name) => !findSideFile(renamed, name));
    },

    /** A pattern can run for ever, so call this only in a worker that holds a copy of the session. */
    matchPattern: (pattern: RegExp) => finish(matchesOf(session.history.files, pattern)),
  };
}
