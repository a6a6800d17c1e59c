import { expect, test } from 'vitest';
import { diagnose } from '../../src/core/formats/claude/doctor/diagnose';
import { repairAll } from '../../src/core/formats/claude/doctor/repair';
import { accountOf } from '../../src/core/formats/claude/resume/omissions';
import { byKind, DAMAGES, denseSession, MARK } from '../support/builders/any-damage';
import { runs } from '../support/builders/arbitraries';
import { seeded } from '../support/builders/random';
import { toLines } from '../support/builders/session';
import { open, sentBy } from '../support/transcripts';

const marksSentBy = (transcript) => new Set(JSON.stringify(sentBy(transcript)).match(MARK));
const { numRuns, seed } = runs(100);

// The model of resume stands in for the client here, so that thousands of damages fit in a few seconds.
test.each(Object.entries(DAMAGES))('Doctor loses nothing or offers a choice, after %s', (name, damage) => {
  const random = seeded(seed * 1000 + Object.keys(DAMAGES).indexOf(name));
  const wrong: number[] = [];
  for (let run = 0; run < numRuns; run++) {
    const records = denseSession(random);
    const whole = marksSentBy(open(toLines(records)));
    damage(records, byKind(random), denseSession(random));
    const { after } = repairAll(open(toLines(records)));
    const { verdict, problems } = diagnose(after);
    const sent = marksSentBy(after);
    const isRight =
      verdict === 'healthy'
        ? accountOf(after).isBalanced && [...whole].every((mark) => sent.has(mark))
        : problems.some(({ choices }) => choices?.length);
    if (!isRight) wrong.push(run);
  }
  expect(wrong).toEqual([]);
});
