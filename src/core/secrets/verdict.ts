// The verdict on a redacted copy, in words. It says what was done and what was not, and claims no more.
import { groupBy } from '../common/collections';
import type { LeakVerdict, Unread } from '../leak-check/verdict';
import { count, listOf } from '../text/words';
import type { Secret } from './match/secret';

/** The one id under which a check reports all that is encrypted. */
export const ENCRYPTED_BLOCK = 'encrypted';

/** The verdict on something that is about to leave. */
export interface ExportCheck extends Pick<
  LeakVerdict,
  'answer' | 'found' | 'unread' | 'hasForgottenValues' | 'files' | 'bytes'
> {
  /** How many values were redacted, and how many copies of those it still holds. */
  redacted: number;
  copiesLeft: number;
  /** The kind of each finding that is not redacted. */
  remaining: string[];
}

/** What a redaction took out. It holds no value. */
export interface Removed {
  values: (Pick<Secret, 'kind' | 'origin' | 'isDoubtful'> & { placeholder: string; copies: number })[];
  media: number;
  thinking: number;
  /** The side files that were left out because no check can read them. */
  files: string[];
}

export interface Verdict {
  check: ExportCheck;
  removed: Removed;
  /** The side files that could not be opened, and so are not in the copy. */
  unopened: string[];
}

/** What the user asked to keep. */
export interface Kept {
  identity?: boolean;
  images?: boolean;
  secrets?: boolean;
  /** How many single values. */
  values?: number;
}

const MOST_NAMED = 3;

/** The first few of some names, each once. */
export function someOf(names: readonly string[]): string {
  const distinct = [...new Set(names)];
  return [...distinct.slice(0, MOST_NAMED), ...(distinct.length > MOST_NAMED ? ['more'] : [])].join(', ');
}

const counted = (amount: number, one: string, many?: string): string[] =>
  amount > 0 ? [count(amount, one, many)] : [];

const GROUPS = {
  secret: ['secret', 'secrets'],
  doubtful: ['doubtful value', 'doubtful values'],
  identity: ['name or address', 'names or addresses'],
  user: ['text of your own', 'texts of your own'],
} as const;

export const groupOf = ({ origin, isDoubtful }: Pick<Secret, 'origin' | 'isDoubtful'>): keyof typeof GROUPS =>
  origin !== 'scan' ? origin : isDoubtful ? 'doubtful' : 'secret';

export function describeRemoved({ values, media, thinking, files }: Removed): string {
  const groups = groupBy(values, groupOf);
  const parts = [
    ...Object.entries(GROUPS).flatMap(([group, [one, many]]) =>
      counted(groups.get(group as keyof typeof GROUPS)?.length ?? 0, one, many),
    ),
    ...counted(media, 'image or document', 'images or documents'),
    ...counted(thinking, 'thinking block'),
    ...counted(files.length, 'side file that no check can read', 'side files that no check can read'),
  ];
  return parts.length > 0 ? `Removed: ${listOf(parts)}.` : 'Nothing was found to remove.';
}

export function describeKept({ identity, images, secrets, values = 0 }: Kept): string[] {
  const parts = [
    ...(secrets ? ['all secrets'] : []),
    ...counted(values, 'value that you unticked', 'values that you unticked'),
    ...(identity ? ['names, paths and hosts'] : []),
    ...(images ? ['images'] : []),
  ];
  return parts.length > 0 ? [`Kept on request: ${listOf(parts)}.`] : [];
}

/** What an export still holds that it should not; empty if nothing. */
export const unredactedIn = ({ remaining, copiesLeft }: ExportCheck): string =>
  listOf([
    ...counted(remaining.length, 'unredacted finding').map((findings) => `${findings} (${someOf(remaining)})`),
    ...counted(copiesLeft, 'copy', 'copies').map((copies) => `${copies} of what was redacted`),
  ]);

const UNREAD_NAMES: Record<Unread['what'], string> = {
  image: 'image',
  pdf: 'PDF',
  archive: 'archive',
  binary: 'binary file',
  encrypted: 'encrypted record',
};

/** What the check could not read; empty if nothing. A block's copies count once. */
export const unreadIn = ({ unread }: ExportCheck): string =>
  listOf(
    [...groupBy(unread, ({ what }) => what)].map(([what, items]) =>
      count(
        new Set(items.map(({ block, file, line }) => (what === 'encrypted' ? line : (block ?? file)))).size,
        UNREAD_NAMES[what],
      ),
    ),
  );

export const FORGOTTEN =
  'Suture cannot check this copy in full, because it no longer knows which values you removed before your changes were restored. Redact the original again.';

export const describeUnopened = (names: readonly string[]): string[] =>
  names.length > 0 ? [`${listOf(names)} could not be read.`] : [];

/** What is left and what was not read, one sentence each. */
export function describeDoubts({ check, unopened }: Omit<Verdict, 'removed'>): string[] {
  const kinds = [...new Set([...check.remaining, ...check.found.map(({ kind }) => kind)])];
  return [
    ...(kinds.length > 0 ? [`Still there: ${listOf(kinds)}.`] : []),
    ...(check.unread.length > 0 ? [`Not checked for secrets: ${unreadIn(check)}.`] : []),
    ...(check.hasForgottenValues ? [FORGOTTEN] : []),
    ...describeUnopened(unopened),
  ];
}

export const LIMITS =
  'No scan finds a secret or a name that reads like ordinary text, so read the copy before you post it.';
