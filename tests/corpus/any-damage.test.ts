import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { diagnose } from '../../src/core/formats/claude/doctor/diagnose';
import { repairAll } from '../../src/core/formats/claude/doctor/repair';
import { contextOf } from '../../src/core/formats/claude/resume/context';
import { accountOf } from '../../src/core/formats/claude/resume/omissions';
import { byKind, DAMAGES, denseSession, isUsable, MARK, marked, unansweredIn } from '../support/builders/any-damage';
import { runs } from '../support/builders/arbitraries';
import { seeded } from '../support/builders/random';
import { toLines } from '../support/builders/session';
import { resume } from '../support/clients/client';
import { bytesOf, open } from '../support/transcripts';
import { publicFiles, sharedPath } from './shared';

const recordsIn = (path) =>
  readFileSync(path, 'utf8')
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));

const sessions = [
  ...publicFiles.filter(({ damaged, file }) => damaged === false && !file.includes('agent-')).map(({ path }) => path),
  sharedPath('sessions/recorded/current.jsonl'),
]
  .map((path) => ({ path, records: marked(recordsIn(path)) }))
  // The client refuses a nearly full session here, since its automatic compaction is off.
  .filter(({ records }) => isUsable(records) && contextOf(open(toLines(records))).recorded < 160_000);

const sentOf = async (bytes) => new Set(JSON.stringify((await resume(bytes)).messages).match(MARK));
const wholes = new Map<string, Promise<Set<string>>>();
const { numRuns, seed } = runs(3);

test.each(Object.entries(DAMAGES))(
  'Healthy loses nothing in the real client, after %s',
  { timeout: 1_800_000 },
  async (name, damage) => {
    const random = seeded(seed * 1000 + Object.keys(DAMAGES).indexOf(name));
    const wrong: string[] = [];
    const outcomes = { healthy: 0, repaired: 0, asked: 0 };
    for (let run = 0; run < numRuns; run++) {
      // Few real sessions have a compaction, so every third one is generated.
      const { path, records } =
        run % 3 === 2 ? { path: `${name} ${run}`, records: denseSession(random) } : random.pick(sessions);
      if (!wholes.has(path)) wholes.set(path, sentOf(toLines(records)));
      const damaged = structuredClone(records);
      damage(damaged, run % 3 === 0 ? random : byKind(random), structuredClone(random.pick(sessions).records));
      const before = open(toLines(damaged));
      const { after } = repairAll(before);
      if (diagnose(after).verdict !== 'healthy') {
        outcomes.asked++;
        if (!diagnose(after).problems.some(({ choices }) => choices?.length))
          wrong.push(`run ${run}, ${path}: no choice`);
        continue;
      }
      outcomes[after === before ? 'healthy' : 'repaired']++;
      if (!accountOf(after).isBalanced) wrong.push(`run ${run}, ${path}: the account does not balance`);
      const sent = await sentOf(bytesOf(after));
      const whole = await wholes.get(path);
      expect(whole.size, path).toBeGreaterThan(0);
      const looksRewound = accountOf(after).leftOut.some(({ reason }) => reason === 'rewound');
      const exempt = looksRewound ? unansweredIn(records) : [];
      const lost = [...whole].filter((mark) => !sent.has(mark) && !exempt.includes(mark));
      if (lost.length > 0) wrong.push(`run ${run}, ${path}: ${lost.length} lost`);
    }
    console.info(name, outcomes);
    expect(wrong).toEqual([]);
  },
);
