import { groupBy } from '../../../common/collections';
import { stringOf } from '../../../common/json';
import { isRefusal, refuse, sentences, type Refusal, type Sentence } from '../../../common/sentences';
import type { MediaPlace } from '../../../conversation/places';
import { revise } from '../../../document/draft';
import { GONE, type Plan, type Planner } from '../../../document/plan';
import { count } from '../../../text/words';
import { doctorFor, doctorSays, planOfRepair, repairInPasses } from '../../diagnosis';
import type { Doctor } from '../../doctor';
import { joined, lineNumberOf } from '../reading/join';
import { tallyOf } from '../reading/resume';
import { derived, metaOf, type Entry, type Rollout } from '../reading/rollout';
import { asCopy, hasNewId } from './copy';
import { diagnose, explain, findingWithKey, recordedErrorOf, type Diagnosed } from './diagnose';
import { sharedLine } from './rules/lines';
import type { Fix } from './rules/rule';

const say = sentences({
  discards: ({ amount, one, many }: Fix['discards'] & {}) => `The copy leaves out ${count(amount, one, many)}.`,
  'new-id': 'The copy gets an id of its own, so that Codex can resume it beside the original, which is not changed.',
});

function discardsOf(fixes: readonly Fix[]): Sentence[] {
  const kinds = groupBy(
    fixes.flatMap(({ discards }) => (discards?.amount ? discards : [])),
    ({ one }) => one,
  );
  return [...kinds.values()].map((all) =>
    say('discards', { ...all[0]!, amount: all.reduce((sum, { amount }) => sum + amount, 0) }),
  );
}

/** Fixes that are one and the same are applied once. */
const apply = (rollout: Rollout, fixes: readonly Fix[]): Rollout =>
  revise(rollout, (draft) => new Set(fixes).forEach(({ edit }) => edit(draft)));

function repair(rollout: Rollout, find: (rollout: Rollout) => Diagnosed[]) {
  const applied: Fix[] = [];
  const repaired = repairInPasses(rollout, find, (before, fixes) => {
    for (const fix of fixes) applied.push(fix);
    return apply(before, fixes);
  });
  return { ...repaired, discards: discardsOf(applied) };
}

const repairAll = derived((rollout) => repair(rollout, (state) => diagnose(state).problems));

function fixAll(rollout: Rollout): Plan<Entry> | Refusal {
  const repaired = repairAll(rollout);
  return planOfRepair(repaired, diagnose(repaired.after).problems.length, repaired.discards);
}

function fixOne(rollout: Rollout, { finding = '' }: { finding?: string }): Plan<Entry> | Refusal {
  const fix = findingWithKey(rollout, finding)?.fix;
  if (!fix) return refuse(doctorSays('finding-gone'));
  return { label: 'fix', after: apply(rollout, [fix]), consequences: discardsOf([fix]) };
}

function fixError(rollout: Rollout, { error }: { error: string }): Plan<Entry> | Refusal {
  let isMet = false;
  // Damaged lines can hide the cause. Once that is repaired, the error would only blame the next likeliest record.
  const repaired = repair(rollout, (state) => {
    const { findings, cause } = isMet ? { findings: [], cause: null } : explain(state, error);
    isMet ||= cause !== null;
    return findings;
  });
  const plan = planOfRepair(repaired, 0, repaired.discards);
  if (!isRefusal(plan)) return { ...plan, label: 'fix the error' };
  const { code, data, verdict } = explain(rollout, error);
  return { code, data, refused: verdict };
}

function shrinkImage(rollout: Rollout, { line, path, type, data }: MediaPlace & { type: string; data: string }) {
  const entry = rollout.entry(line);
  if (!entry) return refuse(GONE);
  const after = revise(rollout, (draft) => draft.set(entry, path, `data:${type};base64,${data}`));
  return { label: 'shrink image', after, consequences: [] };
}

/** Every repair is made to the whole thread, and gives one file that needs no other. */
const onCopy =
  <Command>(planner: (rollout: Rollout, command: Command) => Plan<Entry> | Refusal): Planner<Command, Entry> =>
  (rollout, command, sideFiles) => {
    const plan = planner(joined(rollout, sideFiles), command);
    if (isRefusal(plan)) return plan;
    const consequences = hasNewId(rollout) ? plan.consequences : [...plan.consequences, say('new-id')];
    return { ...plan, after: asCopy(plan.after), consequences };
  };

export const PLANNERS = {
  fix: onCopy(fixOne),
  'fix-all': onCopy(fixAll),
  'fix-error': onCopy(fixError),
  'shrink-image': onCopy(shrinkImage),
};

/** What Codex itself shrinks an image to. */
const LONGEST_SIDE = 2048;

export const doctor = (rollout: Rollout): Doctor =>
  doctorFor(rollout, {
    diagnose,
    explain: (error) => explain(rollout, error),
    describe: ({ at, fix, image }) => ({
      fix: fix && { id: undefined, label: fix.label, context: undefined },
      choices: [],
      image: image && at && { line: at.line, path: image, longestSide: LONGEST_SIDE },
    }),
    lineNumberOf: ({ at }) => at && lineNumberOf(rollout, at),
    recordedError: () => recordedErrorOf(rollout)?.words,
    about: () => ({ agent: 'Codex', version: stringOf(metaOf(rollout).cli_version), tally: tallyOf(rollout) }),
    choiceOutcome: () => undefined,
    fixAllDiscardsText: () => repairAll(rollout).discards.length > 0,
    uncovered() {
      // What is only cut off stays, so that a document still names it as left out.
      const found = [sharedLine.check!(rollout)].flat().filter(({ fix }) => !fix!.discards);
      const file = revise(rollout, (draft) => found.forEach(({ fix }) => fix!.edit(draft)));
      return { file, causes: found.length > 0 ? [sharedLine.title] : [] };
    },
  });
