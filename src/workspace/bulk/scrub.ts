// Takes leaked values out of a whole agent folder: search, change, purge, and search again.
import { groupBy } from '../../core/common/collections';
import { nameOf } from '../../core/common/paths';
import { isRefusal, refuse, sentences, type Sentence } from '../../core/common/sentences';
import type { Snippet } from '../../core/conversation/search';
import { conversationOf } from '../../core/formats/format';
import { USUAL_HOME } from '../../core/library/layout';
import { BACKUPS_FOLDER } from '../../core/library/listed-paths';
import { ownText, type Secret } from '../../core/secrets/match/secret';
import { listOf } from '../../core/text/words';
import type { Holder, LostRewind, Scrubbed, ScrubOptions } from '../api/api.d';
import { purge } from '../backups/backups';
import { noteRedaction } from '../backups/format';
import { demandNoClient } from '../backups/write-files';
import { Failure, orRefusal } from '../files/failure';
import type { Work } from '../jobs/jobs';
import { nameHider, type Area, type Unsearched } from './agent-files';
import { filesOfPlace, LeakSearch, type Found, type Place } from './leak-search';
import { CANNOT_REPLACE, replaceFile, rewriteForGood, rewritePromptHistory, scrubSession } from './scrub-file';

/** `context` is for the page alone, since the text around a value can hold others. */
export type ShownHolder = Holder & { context?: Snippet; session?: string };

export interface ScrubResult extends Scrubbed {
  sessions: ShownHolder[];
  otherFiles: ShownHolder[];
  left: ShownHolder[];
  notRead: Unsearched[];
  /** How many sessions and other files were searched. */
  searched: number;
}

const SHORTEST = 6;

const say = sentences({
  'too-short-to-scrub': `Give at least ${SHORTEST} characters. A shorter text would be taken out of places where it is no secret.`,
  settings:
    'This file configures Claude Code, and a placeholder could break the configuration. Change the file yourself.',
  users: 'This file may be your own work, or a link to your work, so Suture does not change the file.',
  'other-agent': 'Suture never changes Codex’s files.',
  'kept-until-purge': 'This file is a backup or is in the trash, and keeps the value until you purge the file.',
  stopped: 'The scrub was stopped before it came to this file.',
  'in-project':
    'A checkpoint is a copy of a file in your project, and Suture never changes your project. Take the value out of that file too, or Claude Code will copy it again when you resume.',
  rotate:
    'Rotate each key now: revoke it, and make a new one. The old key was sent to the model’s provider, and may be in backups of your disk.',
});

/** The folder of one backup, or of one session in the trash. The audit log has none. */
const backupAround = ({ kind, path }: Place): string | undefined =>
  kind === 'backup' ? path.match(`^(.*?${BACKUPS_FOLDER}/[^/]+)/`)?.[1] : undefined;

/** /rewind would write a placeholder over the user's real file. */
const isCheckpoint = ({ kind, path }: Place): boolean =>
  kind === 'checkpoint' || (kind === 'archive' && `/${path}`.includes(`/${USUAL_HOME.checkpoints!}`));

function whyLeftAlone(place: Place, purges = false): Sentence | undefined {
  const { kind } = place;
  if (kind === 'settings' || kind === 'users' || kind === 'other-agent') return say(kind);
  return kind === 'backup' && !purges ? say('kept-until-purge') : undefined;
}

function holderOf({ place, kinds, copies, context }: Found, purges?: boolean): ShownHolder {
  const why = whyLeftAlone(place, purges);
  const backup = backupAround(place);
  return {
    path: place.area.prefix + (backup ?? place.path),
    kind: backup?.includes('-trash-') ? 'trash' : (place.kind as Holder['kind']),
    kinds,
    copies,
    action: why ? 'leave' : backup || isCheckpoint(place) ? 'remove' : 'rewrite',
    ...(why && { reason: why.text }),
    context,
    session: place.group?.main,
  };
}

/** The files of one backup count as one. */
const holdersOf = (found: readonly Found[], purges?: boolean): ShownHolder[] =>
  [
    ...groupBy(
      found.map((one) => holderOf(one, purges)),
      ({ path }) => path,
    ).values(),
  ].map((files) => ({
    ...files.at(-1)!,
    kinds: [...new Set(files.flatMap(({ kinds }) => kinds))],
    copies: files.reduce((sum, { copies }) => sum + copies, 0),
  }));

/** Gives the backup's path as it is shown. */
async function change(place: Place, values: Secret[], sessions: readonly Place[]): Promise<string> {
  const { area, path, kind, group } = place;
  if (group) return area.prefix + area.sessions!.folder + (await scrubSession(area.sessions!.store, group, values));
  // A client goes on using the checkpoints, logs and tasks of a session that it has open.
  for (const owner of kind === 'archive' ? [] : sessions)
    if (path.includes(USUAL_HOME.idOf(owner.path))) await demandNoClient(owner.area.sessions!.store, owner.group!.main);
  if (kind === 'prompt-history') return area.prefix + (await rewritePromptHistory(area.store, path, values));
  return area.prefix + (await replaceFile(area.store, path, isCheckpoint(place) ? undefined : values));
}

/** A backup goes whole. The audit log beside it is rewritten. */
function purgeCopy(place: Place, values: Secret[]): Promise<void> {
  const backup = backupAround(place);
  return backup ? purge(place.area.store, backup) : rewriteForGood(place.area.store, place.path, values);
}

function lostRewind(sessionId: string, file: string | null, turns: number[]): LostRewind {
  const when = ` as it was before ${turns.length > 1 ? 'turns' : 'turn'} ${listOf(turns.map(String))}`;
  const text = `In session ${sessionId}, /rewind cannot restore ${file ?? 'one file'}${turns.length > 0 ? when : ''}.`;
  return { sessionId, file, turns, text };
}

async function lostRewindsOf(checkpoints: readonly Found[], sessions: readonly Place[]): Promise<LostRewind[]> {
  const lost: LostRewind[] = [];
  for (const [sessionId, own] of groupBy(checkpoints, ({ place }) => place.path.split('/').at(-2)!)) {
    const names = own.map(({ place }) => nameOf(place.path));
    const owner = sessions.find(({ path }) => USUAL_HOME.idOf(path) === sessionId);
    const read = owner && (await filesOfPlace(owner).catch(() => undefined));
    const named = (read && conversationOf(read.files).checkpoints?.()) ?? [];
    const used = named.filter(({ file }) => names.includes(nameOf(file)));
    for (const [file, uses] of groupBy(used, ({ path }) => path))
      lost.push(lostRewind(sessionId, file, [...new Set(uses.flatMap(({ turn }) => turn?.number ?? []))]));
    if (owner && used.length === 0) lost.push(lostRewind(sessionId, null, []));
  }
  return lost;
}

/** A file that is refused stays as it was, and the rest go on. */
export async function scrubAreas(
  areas: readonly Area[],
  { text = [], dryRun: isDryRun, purge: purges }: ScrubOptions,
  { signal, onProgress }: Work = {},
): Promise<ScrubResult> {
  const texts = [text].flat();
  if (texts.some((one) => one.trim().length < SHORTEST)) throw new Failure(say('too-short-to-scrub'));
  const search = new LeakSearch(areas, { signal, onProgress });
  search.seek(texts.length > 0 ? texts.map(ownText) : await search.sureSecrets());
  const first = await search.run();
  const values = search.placedValues();
  const { sessions } = first;
  const outcomes = new Map<string, Partial<Holder>>();
  async function attempt(found: Found, work: () => Promise<string | void>): Promise<void> {
    const outcome = signal?.aborted ? refuse(say('stopped')) : await orRefusal(work());
    const fields = isRefusal(outcome)
      ? { error: outcome.refused, errorCode: outcome.code }
      : { backup: outcome || undefined };
    outcomes.set(holderOf(found).path, fields);
  }

  let last = first;
  if (!isDryRun && first.found.length > 0) {
    for (const found of first.found.filter(({ place }) => !whyLeftAlone(place)))
      await attempt(found, () => change(found.place, values, sessions));
    last = await search.run();
    const copies = last.found.filter(({ place }) => place.kind === 'backup');
    if (purges) for (const found of copies) await attempt(found, () => purgeCopy(found.place, values));
    if (purges && copies.length > 0) last = await search.run();
    // Restoring from the trash must not bring a value back unasked.
    for (const { place } of last.found)
      if (backupAround(place)?.includes('-trash-')) await noteRedaction(place.area.store, backupAround(place)!);
  }

  const redactName = nameHider(values);
  function shown(holder: ShownHolder): ShownHolder {
    const { backup, error, errorCode } = outcomes.get(holder.path) ?? {};
    return {
      ...holder,
      path: redactName(holder.path),
      ...(backup && !purges && { backup: redactName(backup) }),
      ...(error && { error: redactName(error), errorCode }),
    };
  }
  const holders = holdersOf(first.found, purges).map(shown);
  const asLeft = (holder: ShownHolder): ShownHolder => ({
    ...holder,
    action: 'leave',
    reason: holder.reason ?? holder.error ?? CANNOT_REPLACE.text,
  });
  const left = isDryRun
    ? holders.filter(({ action }) => action === 'leave')
    : holdersOf(last.found, purges).map(shown).map(asLeft);
  const removed = first.found.filter((found) => found.place.kind === 'checkpoint' && !shown(holderOf(found)).error);
  const lost = await lostRewindsOf(removed, sessions);
  return {
    sessions: holders.filter(({ kind }) => kind === 'session'),
    otherFiles: holders.filter(({ kind }) => kind !== 'session'),
    left,
    lostRewinds: lost.map((rewind) => ({
      ...rewind,
      file: rewind.file && redactName(rewind.file),
      text: redactName(rewind.text),
    })),
    notRead: last.notRead.map((file) => ({ ...file, path: redactName(file.path) })),
    searched: first.searched,
    notes: [
      ...(holders.length > 0 ? [say('rotate').text] : []),
      ...(holders.some(({ kind }) => kind === 'checkpoint') ? [say('in-project').text] : []),
    ],
  };
}
