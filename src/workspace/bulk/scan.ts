// The scan of the page, the command line and the API. A finding has its kind and its place, and never its value.
import { sentences } from '../../core/common/sentences';
import type { Files } from '../../core/document/files';
import { countCopies } from '../../core/secrets/count-copies';
import { nameRedactor } from '../../core/secrets/file-names';
import { gallery } from '../../core/secrets/gallery';
import type { Secret } from '../../core/secrets/match/secret';
import { withPlaceholders } from '../../core/secrets/placeholders';
import type { Profile } from '../../core/secrets/profile';
import { describeUnopened } from '../../core/secrets/verdict';
import { count } from '../../core/text/words';
import type { Scanned, SecretFinding } from '../api/api.d';
import { Failure, unlessRefused } from '../files/failure';
import { finish } from '../jobs/jobs';
import { contentOf, filesIn, nameHider, NOT_TEXT, unsearched, type Area, type Unsearched } from './agent-files';
import { valuesIn } from './values';

const say = sentences({
  'media-unscanned': ({ items }: { items: number }) =>
    `${count(items, 'image or document was', 'images or documents were')} not checked for secrets.`,
});

/** `values` must never be shown. They are for the search of the other files. */
export type WithValues = Scanned & { values: Secret[] };

/** `known` are values that were found elsewhere. */
export async function scanFiles(
  files: Files,
  unread: string[],
  profile: Profile,
  { known = [], signal }: { known?: readonly Secret[]; signal?: AbortSignal } = {},
): Promise<WithValues> {
  const values = withPlaceholders(unlessRefused(await finish(valuesIn(files, profile), { signal })), []);
  const own = new Set(values.map(({ value }) => value));
  const found = [
    ...(await finish(countCopies(files, values))),
    ...(await finish(countCopies(files, known))).filter(({ value }) => !own.has(value)),
  ];
  const media = await finish(gallery(files));
  const redactName = nameRedactor(found);
  const placed = ({ file, line }: { file: string; line: number }): Pick<SecretFinding, 'line' | 'file'> => ({
    line: files.get(file)!.shape === 'text' ? null : files.get(file)!.position(line) + 1,
    ...(file && { file: redactName(file) }),
  });
  const findsMedia = profile.kinds.includes('media');
  const findings = [
    ...found.map(({ kind, copies, first }) => ({ kind, ...placed(first.place), copies })),
    ...(findsMedia ? media : []).map((item) => ({ kind: 'Image or document', ...placed(item), copies: item.copies })),
  ];
  const notes = describeUnopened(unread.map(redactName));
  if (media.length > 0 && !findsMedia) notes.push(say('media-unscanned', { items: media.length }).text);
  return {
    ok: findings.length + unread.length === 0,
    findings,
    notes,
    values: [...values, ...found.filter(({ value }) => !own.has(value))],
  };
}

/** The secrets among some values, without the names and the user's own texts. */
export const sureOf = (values: readonly Secret[]): Secret[] => values.filter(({ origin }) => origin === 'scan');

interface OtherFiles {
  searched: number;
  found: (Pick<WithValues, 'findings' | 'values'> & { path: string })[];
  notRead: Unsearched[];
}

/**
 * Scans every file of some folders that belongs to no session, or names it with the reason why not. `known` are the
 * sessions' secrets: a password that a session gives away looks like any other word in a plan.
 */
export async function scanOtherFiles(
  areas: readonly Area[],
  isInSession: (path: string) => boolean,
  profile: Profile,
  known: readonly Secret[],
  signal?: AbortSignal,
): Promise<OtherFiles & { hide(this: void, path: string): string }> {
  const result: OtherFiles = { searched: 0, found: [], notRead: [] };
  const passOver = (file: Unsearched): unknown => isInSession(file.path) || result.notRead.push(file);
  async function search({ store, prefix }: Area, path: string): Promise<void> {
    const { files, form } = await contentOf(store, path);
    if (form === 'binary') throw new Failure(NOT_TEXT);
    const { findings, values } = await scanFiles(files, [], profile, { known, signal });
    result.searched++;
    if (findings.length === 0) return;
    result.found.push({ path: prefix + path, values, findings: findings.map(({ file: _file, ...rest }) => rest) });
  }
  for (const area of areas)
    for await (const { path } of filesIn(area, passOver)) {
      signal?.throwIfAborted();
      if (!isInSession(area.prefix + path))
        await search(area, path).catch((error: unknown) => passOver(unsearched(area.prefix + path, error)));
    }
  const hide = nameHider([...known, ...result.found.flatMap(({ values }) => sureOf(values))]);
  for (const file of [...result.found, ...result.notRead]) file.path = hide(file.path);
  return { ...result, hide };
}
