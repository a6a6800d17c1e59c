import { RULES } from '../../doctor/all-rules';
import { attribute, diagnose, patientOf, type Diagnosed } from '../../doctor/diagnose';
import { applyFixes } from '../../doctor/repair';
import { refuse } from '../../text/refusal';
import type { Transcript } from '../../transcript/transcript';
import { describeBlocks } from '../describe-removal';
import type { Planner } from '../plan';

/** Applies a finding's safe fix, or one of its choices. */
export interface ApplyFix {
  kind: 'fix';
  finding: string;
  choice?: number;
}

function find(transcript: Transcript, key: string): Diagnosed | undefined {
  const rule = RULES.find(({ id }) => key.startsWith(`${id}:`));
  const suspected = rule?.suspect?.(patientOf(transcript));
  return [...diagnose(transcript).findings, ...(rule && suspected ? [attribute(rule, suspected)] : [])].find(
    (finding) => finding.key === key,
  );
}

export const applyFix: Planner<ApplyFix> = (transcript, { finding: key, choice }) => {
  const finding = find(transcript, key);
  const fix = choice === undefined ? finding?.fix : finding?.choices?.[choice];
  if (!fix) return refuse('That finding is no longer there.');
  const removed = describeBlocks((fix.removes ?? []).flatMap((item) => ('entry' in item ? item : item.blocks)));
  return { label: 'fix', after: applyFixes(transcript, [fix]), consequences: removed ? [`Removes ${removed}.`] : [] };
};
