import { sameBytes } from '../../../../bytes/bytes';
import { minify } from '../../../../bytes/json-spans';
import { groupBy } from '../../../../common/collections';
import { sentences } from '../../../../common/sentences';
import { freshUuid } from '../../edit/records';
import { overwrittenOf } from '../../resume/skipped-records';
import { graphOf } from '../../transcript/graph';
import { lostIdsOf } from '../../transcript/lost-ids';
import { count, formatBytes } from '../../../../text/words';
import { isChained, named, type Entry, type Transcript } from '../../transcript/transcript';
import type { Finding, Fix, Rule } from '../common/rule';

const dropping = (label: string, entries: readonly Entry[]): Fix => ({
  label,
  edit: (draft) => entries.forEach((entry) => draft.deleteLine(entry)),
});

/** Keeps one copy of each record. */
function keeping(which: 'first' | 'later', records: readonly Entry[][]): Fix {
  const kept = (copies: Entry[]): Entry | undefined => copies.at(which === 'first' ? 0 : -1);
  const others = records.flatMap((copies) => copies.filter((copy) => copy !== kept(copies)));
  const discards = others.map((entry) => ({ entry, from: 0 }));
  return { ...dropping(`Keep the ${which} copies`, others), shows: kept(records[0]!), discards };
}

/** The resume pointers that were written again along with `repeats`. Left in, they would lead back to an old record. */
function repeatedPointers({ entries }: Transcript, repeats: ReadonlySet<Entry | undefined>): Entry[] {
  const leaves = new Set<string>();
  const found: Entry[] = [];
  let waiting: Entry[] = [];
  let previous: Entry | undefined;
  for (const entry of entries) {
    if (isChained(entry)) {
      if (repeats.has(entry)) for (const pointer of waiting) found.push(pointer);
      previous = entry;
      waiting = [];
    }
    const [leaf] = entry.type === 'last-prompt' && !entry.isExplicit ? named(entry, 'leafUuid') : [];
    if (leaf === undefined) continue;
    if (leaves.has(leaf)) (repeats.has(previous) ? found : waiting).push(entry);
    leaves.add(leaf);
  }
  return found;
}

/** Of each two records with one uuid, gives the one that took it from the other its own id back, or else a new one. */
const renaming = (transcript: Transcript, overwritten: ReadonlySet<Entry>): Fix => ({
  label: 'Give each record an id of its own',
  edit(draft) {
    const graph = graphOf(transcript);
    const lostIds = lostIdsOf(transcript);
    const renamed = new Map<unknown, string>();
    for (const entry of transcript.entries) {
      const parent = renamed.get(entry.parentUuid);
      if (parent) draft.set(entry, ['parentUuid'], parent);
      if (graph.byUuid(entry.uuid) === entry) renamed.delete(entry.uuid);
      if (!overwritten.has(entry)) continue;
      const later = graph.byUuid(entry.uuid)!;
      const isFollowed = graph.childrenOf(later).some(({ order }) => order > later.order);
      const taker = [later, entry].find((one) => lostIds.has(one)) ?? (isFollowed ? entry : later);
      const uuid = lostIds.get(taker) ?? freshUuid(transcript, `line ${taker.order}`);
      draft.set(taker, ['uuid'], uuid);
      // The records between the two go on from the earlier one.
      if (taker === entry && !lostIds.has(entry)) renamed.set(entry.uuid, uuid);
    }
  },
});

const say = sentences({
  'id-shared': ({ records }: { records: number }) =>
    `${count(records, 'record has', 'records have')} the same id as a different record further down. Resume can lose a message there, or take a wrong turn.`,
  'exact-repeats': ({ lines, bytes }: { lines: number; bytes: number }) =>
    `${count(lines, 'line repeats', 'lines repeat')} an earlier record exactly (${formatBytes(bytes)}). Resume can mistake an old record for the end of the conversation.`,
  'differing-copies': ({ records }: { records: number }) =>
    `${count(records, 'record was', 'records were')} written again with differences. Resume uses the later copy.`,
});

export const repeatedRecords: Rule = {
  id: 'repeated-records',
  title: 'Records written twice',
  hidesRecords: true,
  check({ transcript, graph }) {
    const overwritten = overwrittenOf(transcript);
    if (overwritten.size > 0) {
      const [at] = overwritten;
      const message = say('id-shared', { records: overwritten.size });
      return { at, losesConversation: true, ...message, fix: renaming(transcript, overwritten) };
    }

    const copies = groupBy(graph.hidden, ({ uuid }) => graph.byUuid(uuid)!);
    const isSame = (a: Entry, b: Entry): boolean =>
      sameBytes(transcript.bytes(a), transcript.bytes(b)) ||
      sameBytes(minify(transcript.bytes(a)), minify(transcript.bytes(b)));
    const exact: Entry[] = [];
    const differing: Entry[][] = [];
    for (const [last, earlier] of copies) {
      const all = [...earlier, last];
      if (!earlier.every((copy) => isSame(copy, last))) differing.push(all);
      else for (const repeat of all.slice(1)) exact.push(repeat);
    }

    const findings: Finding[] = [];
    if (exact.length > 0) {
      const bytes = exact.reduce((sum, entry) => sum + entry.size, 0);
      findings.push({
        at: exact[0],
        ...say('exact-repeats', { lines: exact.length, bytes }),
        fix: dropping('Drop the repeats', [...exact, ...repeatedPointers(transcript, new Set(exact))]),
      });
    }
    if (differing.length > 0) {
      findings.push({
        at: differing[0]!.at(-1),
        severity: 'note',
        ...say('differing-copies', { records: differing.length }),
        choices: [keeping('later', differing), keeping('first', differing)],
      });
    }
    return findings;
  },
};
