// Lines that Codex cannot read, or reads in the wrong order.
import { concat, decode, encode, sameBytes, withoutTerminator, type Bytes } from '../../../../bytes/bytes';
import { minify } from '../../../../bytes/json-spans';
import { salvage } from '../../../../bytes/salvage';
import { isObject, wellFormedJson, type JsonObject } from '../../../../common/json';
import { sentences } from '../../../../common/sentences';
import type { Draft } from '../../../../document/draft';
import { count, formatBytes } from '../../../../text/words';
import { derived, metaOf, type Entry, type Rollout } from '../../reading/rollout';
import { unwrap } from '../../records/items';
import { inShape } from '../../records/flaws';
import { recordBeside, type Finding, type Rule } from './rule';

const say = sentences({
  'line-shared': ({ records }: { records: number }) =>
    `Codex cannot read this line, so it skips the ${count(records, 'whole record')} in it without a warning. A prompt or an answer there is lost.`,
  'lines-unreadable': ({ lines, bytes }: { lines: number; bytes: number }) =>
    `Codex skips ${count(lines, 'line')} here (${formatBytes(bytes)}) without a warning, because the text is cut off or is not a record.`,
  encoding: 'This line has bytes that are not UTF-8. Codex skips the line, or refuses the whole rollout.',
  'half-character': 'This line holds half of a character, so Codex skips the line without a warning.',
  shape: 'This record is not in the form that Codex writes, so Codex skips it without a warning.',
  'line-repeated': 'This line repeats an earlier one, so the model gets it twice.',
  'ordinal-reused': 'The numbering of the records goes back here, so Codex’s screen can leave out what follows.',
  'ordinal-missing': 'The last record has no number, so Codex refuses to resume the rollout.',
});

const isRecord = ({ type, payload }: JsonObject): boolean => typeof type === 'string' && isObject(payload);

/** Unreadable lines that follow each other, as those of a record that a formatter has spread out. */
const runsOf = derived((rollout) => {
  const runs: Entry[][] = [];
  let run: Entry[] | undefined;
  for (const entry of rollout.entries) {
    if (entry.form === 'unreadable' && !run) runs.push((run = []));
    else if (entry.form === 'record' && rollout.bytes(entry)[0]! > 0x20) run = undefined;
    run?.push(entry);
  }
  return runs.map((entries) => {
    const bytes = concat(entries.map((entry) => rollout.bytes(entry))).filter((byte) => byte !== 0);
    const pieces = salvage(bytes, isRecord);
    const whole = pieces.filter(({ record }) => record && isRecord(record));
    const records = whole.map(({ start, end }): Bytes => bytes.subarray(start, end));
    return { entries, records, size: bytes.length, isTorn: pieces.length > whole.length };
  });
});

const TORN = {
  amount: 1,
  one: 'piece of text that is no whole record',
  many: 'pieces of text that are no whole record',
};

export const sharedLine: Rule = {
  id: 'shared-line',
  title: 'A record shares its line',
  errorTexts: ['trailing characters at line', 'failed to parse…rollout record', 'failed to parse line as JSON'],
  hidesRecords: true,
  check: (rollout) =>
    runsOf(rollout)
      .filter(({ records }) => records.length > 0)
      .map(({ entries, records, isTorn }) => ({
        at: entries[0],
        ...say('line-shared', { records: records.length }),
        fix: {
          label: 'Put each record on its own line',
          discards: isTorn ? TORN : undefined,
          edit(draft) {
            for (const entry of entries) draft.deleteLine(entry);
            draft.replaceLine(
              entries[0]!,
              records.map((record) => (record.includes(0x0a) ? minify(record) : record)),
            );
          },
        },
      })),
};

export const tornLine: Rule = {
  id: 'torn-line',
  title: 'Unreadable line',
  errorTexts: ['EOF while parsing', 'failed to parse…rollout record', 'failed to parse line as JSON'],
  check: (rollout) =>
    runsOf(rollout).map(({ entries, size, isTorn }) => ({
      at: entries[0],
      ...say('lines-unreadable', { lines: entries.length, bytes: size }),
      fix: {
        label: 'Remove what cannot be read',
        discards: isTorn ? TORN : undefined,
        edit: (draft) => entries.forEach((entry) => draft.deleteLine(entry)),
      },
    })),
};

function mended(rollout: Rollout, entry: Entry): Bytes {
  if (entry.facts.flaw === 'encoding') return encode(decode(withoutTerminator(rollout.bytes(entry))));
  const record = rollout.record(entry);
  const { type, payload } = unwrap(record);
  const wrapped = recordBeside(entry, type, type === 'response_item' ? inShape(payload) : payload);
  return encode(wellFormedJson(record.payload ? { ...record, ...wrapped } : wrapped));
}

export const skippedRecord: Rule = {
  id: 'skipped-record',
  title: 'A record that Codex cannot read',
  errorTexts: ['did not contain valid UTF-8', 'lone leading surrogate', 'unexpected end of hex escape'],
  hidesRecords: true,
  check: (rollout) =>
    rollout.entries
      .filter(({ facts }) => facts.flaw)
      .map((entry) => ({
        at: entry,
        ...say(entry.facts.flaw!),
        fix: { label: 'Mend the record', edit: (draft) => draft.replaceLine(entry, [mended(rollout, entry)]) },
      })),
};

const numbered = (rollout: Rollout): Entry[] =>
  metaOf(rollout).history_mode === 'paginated' ? rollout.entries.filter(({ form }) => form === 'record') : [];

/** Gives each record of a paginated rollout a larger ordinal than the one before. Gaps do no harm, so they stay. */
export function renumber(draft: Draft<Entry>): void {
  let last = -1;
  for (const entry of numbered(draft.transcript)) {
    last = Math.max(last + 1, entry.ordinal ?? 0);
    if (last !== entry.ordinal) draft.set(entry, ['ordinal'], last);
  }
}

export const outOfOrder: Rule = {
  id: 'out-of-order',
  title: 'Records are numbered wrongly',
  errorTexts: ['missing an ordinal', 'expected ordinal'],
  check(rollout) {
    const entries = numbered(rollout);
    const fix = { label: 'Number the records again', edit: renumber };
    const seen = new Map<number, Entry>();
    const findings: Finding[] = [];
    let last = -1;
    for (const entry of entries) {
      if (entry.ordinal === undefined) continue;
      const twin = seen.get(entry.ordinal);
      if (twin && sameBytes(rollout.bytes(twin), rollout.bytes(entry))) {
        const removal: Finding['fix'] = { label: 'Remove the repeat', edit: (draft) => draft.deleteLine(entry) };
        findings.push({ at: entry, ...say('line-repeated'), fix: removal });
        continue;
      }
      if (entry.ordinal <= last) findings.push({ at: entry, ...say('ordinal-reused'), fix });
      seen.set((last = entry.ordinal), entry);
    }
    const end = entries.at(-1);
    return end && end.ordinal === undefined ? [...findings, { at: end, ...say('ordinal-missing'), fix }] : findings;
  },
};
