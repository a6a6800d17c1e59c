import type { Random } from './random';
import { session, type Fields } from './session';

export const MARK = /mark\d+x/g;
let marks = 0;

/** Gives each prompt, answer and call a mark of its own, by which it is found in a request. */
export function marked(records: Fields[]) {
  for (const { type, message, isMeta, attachment } of records) {
    if (attachment?.commandMode === 'prompt' && typeof attachment.prompt === 'string')
      attachment.prompt += ` mark${marks++}x`;
    if ((type !== 'user' && type !== 'assistant') || isMeta || message.model === '<synthetic>') continue;
    const isWords = (text) => typeof text === 'string' && /^\s*[^\s<[]/.test(text);
    if (isWords(message.content)) message.content += ` mark${marks++}x`;
    for (const block of Array.isArray(message.content) ? message.content : []) {
      if (block.type === 'text' && isWords(block.text)) block.text += ` mark${marks++}x`;
      if (block.type === 'tool_use') block.name = `mark${marks++}x`;
    }
  }
  return records;
}

/** A few turns that are dense in what real sessions have seldom: compactions, kept records, pointers and hidden rows. */
export function denseSession(random: Random) {
  const built = session({ seed: random.below(1e9) });
  function hiddenRows() {
    if (random.chance(0.3)) built.progress();
    if (random.chance(0.15)) built.chain({ type: 'attachment', attachment: { type: 'hook_success', content: '' } });
  }
  const turns = 2 + random.below(3);
  for (let turnIndex = 0; turnIndex < turns; turnIndex++) {
    built.prompt('Ask', { turnPosition: { turnIndex } });
    hiddenRows();
    for (let calls = random.below(3); calls > 0; calls--) {
      if (random.chance(0.3)) built.answer('Looking', { stop: null });
      built.call(...Array.from({ length: 1 + random.below(2) }, () => ({})));
      hiddenRows();
    }
    built.answer('Reply');
    if (random.chance(0.4)) built.chain({ type: 'system', subtype: 'turn_duration' });
    if (random.chance(0.5)) built.pointer();
    if (turnIndex < turns - 1 && random.chance(0.3)) built.compact('Summary', { preserves: random.chance(0.6) });
  }
  // As in a real session, the requests before a compaction are far larger than those after it.
  let scale = 1;
  for (const { subtype, message } of built.withCacheCounts().records.toReversed()) {
    if (subtype === 'compact_boundary') scale *= 3;
    if (message?.usage) message.usage = { ...message.usage, input_tokens: 3000 * (scale - 1) + 10 };
  }
  return marked(built.records);
}

const kindOf = ({ type, subtype, isCompactSummary, message }: Fields) =>
  [type, subtype, isCompactSummary, message?.content?.[0]?.type].join();

/** Picks a kind of record first, so that a compaction or a hidden row is damaged as often as a call. */
export const byKind = (random: Random): Random => ({
  ...random,
  pick<T>(items: ArrayLike<T>) {
    const records = Array.from(items) as Fields[];
    const kind = random.pick([...new Set(records.map(kindOf))]);
    return random.pick(records.filter((record) => kindOf(record) === kind)) as T;
  },
});

const isMarked = (record) => /mark\d+x/.test(JSON.stringify(record.message ?? record.attachment ?? ''));
export const isUsable = (records) => records.length < 1500 && prompts(records).length > 1;

const chained = (records) => records.filter(({ uuid, isSidechain }) => uuid && !isSidechain);
const prompts = (records) => records.filter((record) => record.type === 'user' && isMarked(record));

/** The marks of the prompts that another prompt follows at once. A link that skips one leaves the very file that a rewind does. */
export function unansweredIn(records: Fields[]) {
  const spoken = records.filter((record) => record.message && isMarked(record));
  return spoken
    .filter(({ type, isCompactSummary }, at) => type === 'user' && !isCompactSummary && spoken[at + 1]?.type === 'user')
    .flatMap(({ message }) => JSON.stringify(message).match(MARK) ?? []);
}

const stretch = (records, random) => [random.below(records.length), random.below(records.length)].sort((a, b) => a - b);

/** None of these takes a message out of the file, so Healthy must mean that the client still sends every one. */
export const DAMAGES: Record<string, (records: Fields[], random: Random, other: Fields[]) => unknown> = {
  'two neighbouring lines swapped'(records, random) {
    const at = random.below(records.length - 1);
    records.splice(at, 2, records[at + 1], records[at]);
  },
  'a line moved to the end': (records, random) => records.push(...records.splice(random.below(records.length), 1)),
  'a stretch moved'(records, random) {
    const [from, to] = stretch(records, random);
    const moved = records.splice(from, to - from);
    records.splice(random.below(records.length + 1), 0, ...moved);
  },
  'the halves swapped': (records, random) => records.push(...records.splice(0, random.below(records.length))),
  'a stretch reversed'(records, random) {
    const [from, to] = stretch(records, random);
    records.splice(from, 0, ...records.splice(from, to - from).reverse());
  },
  'a link to an earlier record'(records, random) {
    const [from, to] = stretch(chained(records), random);
    if (from < to) chained(records)[to].parentUuid = chained(records)[from].uuid;
  },
  'a link to the grandparent'(records, random) {
    const record = random.pick<Fields>(chained(records));
    record.parentUuid = records.find(({ uuid }) => uuid === record.parentUuid)?.parentUuid ?? record.parentUuid;
  },
  'a link set to null': (records, random) => (random.pick<Fields>(chained(records)).parentUuid = null),
  'a uuid removed': (records, random) => delete random.pick<Fields>(chained(records)).uuid,
  'a uuid changed': (records, random) => (random.pick<Fields>(chained(records)).uuid = random.uuid()),
  'a uuid used twice': (records, random) =>
    (random.pick<Fields>(chained(records)).uuid = random.pick<Fields>(chained(records)).uuid),
  'the last records marked as a subagent’s'(records, random) {
    for (const record of chained(records).slice(-1 - random.below(8))) record.isSidechain = true;
  },
  'an old resume pointer': (records, random) =>
    records.push({ type: 'last-prompt', leafUuid: random.pick<Fields>(chained(records)).uuid }),
  'a late row from an old record'(records, random) {
    const { uuid, sessionId } = random.pick<Fields>(chained(records));
    const timestamp = '2027-01-01T00:00:00.000Z';
    records.push({
      parentUuid: uuid,
      type: 'system',
      subtype: 'turn_duration',
      uuid: random.uuid(),
      sessionId,
      timestamp,
    });
  },
  'another session appended': (records, _, other) => records.push(...other),
  'another session put first': (records, _, other) => records.unshift(...other),
  'another session put inside': (records, random, other) => records.splice(random.below(records.length), 0, ...other),
  'a line moved anywhere': (records, random) =>
    records.splice(random.below(records.length), 0, ...records.splice(random.below(records.length), 1)),
  'a stretch shuffled'(records, random) {
    const [from, to] = stretch(records, random);
    for (let at = from; at < to; at++) records.splice(from + random.below(at - from + 1), 0, ...records.splice(at, 1));
  },
  'the lines sorted by time': (records) => records.sort((a, b) => (a.timestamp ?? '').localeCompare(b.timestamp ?? '')),
  'a stretch written again': (records, random) =>
    records.push(...structuredClone(records.slice(...stretch(records, random)))),
  'a prompt’s link set to null': (records, random) => (random.pick<Fields>(prompts(records)).parentUuid = null),
  'a prompt linked to the end of an earlier turn'(records, random) {
    const [one, later] = stretch(prompts(records), random).map((at) => prompts(records)[at]);
    later.parentUuid = one.parentUuid;
  },
  'a link to a later record'(records, random) {
    const [from, to] = stretch(chained(records), random);
    chained(records)[from].parentUuid = chained(records)[to].uuid;
  },
  'two links exchanged'(records, random) {
    const [one, other] = stretch(chained(records), random).map((at) => chained(records)[at]);
    [one.parentUuid, other.parentUuid] = [other.parentUuid, one.parentUuid];
  },
  'a link removed': (records, random) => delete random.pick<Fields>(chained(records)).parentUuid,
  'a type removed': (records, random) => delete random.pick<Fields>(chained(records)).type,
  'a stretch marked as a subagent’s'(records, random) {
    for (const record of chained(records.slice(...stretch(records, random)))) record.isSidechain = true;
  },
  'the times removed from a stretch'(records, random) {
    for (const record of records.slice(...stretch(records, random))) delete record.timestamp;
  },
  'a clock that was a day behind'(records, random) {
    for (const record of records.slice(...stretch(records, random)))
      record.timestamp &&= new Date(Date.parse(record.timestamp) - 86_400_000).toISOString();
  },
  'the bookkeeping lines removed': (records) =>
    records.splice(0, Infinity, ...records.filter(({ uuid, message }) => uuid ?? message?.id ?? message?.role)),
  'a message given another type': (records, random) =>
    (random.pick<Fields>(records.filter((record) => record.message && isMarked(record))).type = random.pick([
      'progress',
      'system',
      'attachment',
      'User',
    ])),
  'a uuid emptied': (records, random) => (random.pick<Fields>(chained(records)).uuid = ''),
  'a message id removed': (records, random) => delete random.pick<Fields>(records.filter(isMarked)).message?.id,
  'a hidden row made a compaction'(records, random) {
    const hidden = chained(records).filter((record) => !record.message && !isMarked(record) && !record.compactMetadata);
    if (hidden.length > 0) Object.assign(random.pick<Fields>(hidden), { type: 'system', subtype: 'compact_boundary' });
  },
  'kept records put after another record'(records, random) {
    const kept = records.findLast((record) => record.compactMetadata)?.compactMetadata.preservedMessages;
    if (kept) kept.anchorUuid = random.pick<Fields>(chained(records)).uuid;
  },
  'the hidden rows removed': (records) =>
    records.splice(
      0,
      Infinity,
      ...records.filter((record) => record.message || !record.uuid || isMarked(record) || record.compactMetadata),
    ),
};
