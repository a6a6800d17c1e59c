import fc from 'fast-check';
import { expect, test } from 'vitest';
import { diagnose } from '../../src/core/formats/claude/doctor/diagnose';
import { repairAll } from '../../src/core/formats/claude/doctor/repair';
import { doctor } from '../../src/core/formats/claude/doctor/doctor';
import { isSpoken } from '../../src/core/formats/claude/transcript/transcript';
import { damageLists, quirkLists, recipes, runs } from '../support/builders/arbitraries';
import { damage } from '../support/builders/damage';
import { markersIn, varied } from '../support/builders/varied';
import { ruleBreaks } from '../support/clients/api-rules';
import { repairKnowing } from '../support/repairing';
import { open, problemsOf, sentBy } from '../support/transcripts';

test('a healthy session sends what was said, however it is spelled, and Fix all leaves it alone', () => {
  const property = fc.property(recipes, quirkLists, (recipe, quirks) => {
    const session = varied(recipe);
    const transcript = open(damage(session, [], quirks).bytes);
    expect(markersIn(sentBy(transcript))).toEqual(session.expected);
    expect(problemsOf(transcript)).toEqual([]);
    expect(repairAll(transcript).after).toBe(transcript);
  });
  fc.assert(property, runs(100));
});

const BREAK_LINKS = [
  'phantom-parent',
  'record-never-written',
  'parent-field-missing',
  'cycle',
  'torn-line',
  'torn-then-whole',
];

test('Fix all mends several faults at once, and loses no undamaged message', () => {
  const property = fc.property(recipes, damageLists(1), quirkLists, (recipe, damages, quirks) => {
    const { bytes, survivors, hidesRewind } = damage(varied(recipe), damages, quirks);
    // With one branch there is nothing to ask, unless a rewind could be hidden, or a second fault took the evidence.
    const lacksEvidence = damages.length > 1 && damages.some((kind) => BREAK_LINKS.includes(kind));
    const lacksSummary = problemsOf(repairAll(open(bytes)).after).includes('lost-summary');
    const mayAsk = recipe.turns.includes('rewind') || hidesRewind || lacksEvidence || lacksSummary;
    const after = mayAsk ? repairKnowing(open(bytes), survivors) : repairAll(open(bytes)).after;
    if (!after.entries.some(isSpoken)) {
      expect(survivors).toEqual([]);
      expect(diagnose(after).verdict).not.toBe('healthy');
      return;
    }
    expect(problemsOf(after)).toEqual([]);
    expect(markersIn(sentBy(after)).filter((marker) => survivors.includes(marker))).toEqual(survivors);
    expect(ruleBreaks(sentBy(after))).toEqual([]);
  });
  fc.assert(property, runs(600));
});

test('the report names every problem, and holds nothing from the session', () => {
  const property = fc.property(recipes, damageLists(1), (recipe, damages) => {
    const session = varied(recipe);
    const transcript = open(damage(session, damages).bytes);
    const report = doctor(transcript).report();
    for (const id of problemsOf(transcript)) expect(report).toContain(`problem ${id}`);
    expect(report).not.toMatch(/mk\d+x|widget|toolu_|Bash|\/home\/|[\da-f]{8}-[\da-f]{4}/);
  });
  fc.assert(property, runs(200));
});
