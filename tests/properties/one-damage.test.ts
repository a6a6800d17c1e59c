import { expect, test } from 'vitest';
import { diagnose } from '../../src/core/formats/claude/doctor/diagnose';
import { repairAll } from '../../src/core/formats/claude/doctor/repair';
import { runs } from '../support/builders/arbitraries';
import { branching, SHAPES } from '../support/builders/branching';
import { damagesOf } from '../support/builders/one-damage';
import { markersIn } from '../support/builders/varied';
import { isSound, repairsOf } from '../support/repairing';
import { open, sentBy } from '../support/transcripts';

const { numRuns, seed: firstSeed } = runs(1);
const sent = (transcript) => markersIn(sentBy(transcript));

function faultsOf(repaired, whole: string[], forfeit: string[]) {
  const markers = sent(repaired);
  const gained = markers.filter((marker) => !whole.includes(marker));
  const lost = whole.filter((marker) => !markers.includes(marker) && !forfeit.includes(marker));
  return [...gained.map((marker) => `+${marker}`), ...lost.map((marker) => `-${marker}`)];
}

const samples = SHAPES.flatMap((shape) => [true, false].map((hasCacheCounts) => ({ shape, hasCacheCounts })));

test.each(samples)(
  'after any one damage, Healthy sends nothing new and loses only what was damaged: $shape, cache counts $hasCacheCounts',
  ({ shape, hasCacheCounts }) => {
    const [wrong, asked, unanswerable] = [[], [], []];
    let tried = 0;
    for (let seed = firstSeed * 1000 + Number(hasCacheCounts) * 500, left = numRuns; left > 0; seed++) {
      const session = branching(seed, shape, { hasCacheCounts });
      if (!isSound(open(session))) continue;
      left--;
      const whole = sent(open(session));
      for (const { name, bytes, forfeit, leavesNoTrace, showsLink, mayHideRewind } of damagesOf(
        session,
        hasCacheCounts,
      )) {
        if (leavesNoTrace) continue;
        tried++;
        const { after } = repairAll(open(bytes));
        const what = `seed ${seed}, ${name}`;
        if (diagnose(after).verdict === 'healthy') {
          const faults = faultsOf(after, whole, forfeit);
          if (faults.length > 0) wrong.push(`${what}: ${faults.join(' ')}`);
          continue;
        }
        const [{ code }] = diagnose(after).problems;
        // Without its last answer, a branch can truly be older than the other one. A lost summary is always a question.
        const isSettled = showsLink || (shape === 'straight' && (hasCacheCounts || !mayHideRewind));
        if (isSettled && code !== 'newer-replies' && code !== 'lost-summary' && !isSound(after))
          asked.push(`${what}: ${code}`);
        if (![...repairsOf(after, 3)].some((outcome) => faultsOf(outcome, whole, forfeit).length === 0))
          unanswerable.push(`${what}: ${code}`);
      }
    }
    expect(tried).toBeGreaterThan(50);
    expect({ wrong, asked, unanswerable }).toEqual({ wrong: [], asked: [], unanswerable: [] });
  },
);
