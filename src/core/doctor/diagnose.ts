import { CLIENT_VERSIONS, isBefore, writerOf } from '../resume/clients';
import { resumeOf } from '../resume/resume';
import type { Block } from '../transcript/block';
import { graphOf } from '../transcript/graph';
import { pairsOf } from '../transcript/pairs';
import { derived } from '../transcript/transcript';
import { RULES } from './all-rules';
import { entryOf, type Finding, type Patient, type Rule } from './rule';

export interface Diagnosed extends Finding {
  rule: Rule;
  /** Names the finding for as long as its line is there. */
  key: string;
}

export interface Diagnosis {
  findings: Diagnosed[];
  problems: Diagnosed[];
  /** False while damaged lines hide records, and the checks on the conversation wait. */
  isComplete: boolean;
}

export const patientOf = derived((transcript): Patient => {
  const resume = resumeOf(transcript);
  const blocks: Block[] = [];
  for (const entry of resume.loaded.entries) for (const block of entry.blocks) blocks.push(block);
  const writer = writerOf(transcript);
  const isCurrent = writer !== undefined && !isBefore(writer, CLIENT_VERSIONS.current);
  return {
    transcript,
    graph: graphOf(transcript),
    pairs: pairsOf(transcript),
    resume,
    blocks,
    unlessHealed: isCurrent ? 'note' : 'problem',
  };
});

export function attribute(rule: Rule, finding: Finding): Diagnosed {
  const { at, severity, image } = finding;
  const key = [
    rule.id,
    at && entryOf(at).line,
    at && 'entry' in at ? at.index : '',
    image?.media.path.at(-1),
    severity,
  ].join(':');
  return { ...finding, rule, key };
}

export const diagnose = derived((transcript): Diagnosis => {
  const patient = patientOf(transcript);
  let findings: Diagnosed[] = [];
  let isComplete = true;
  for (const rule of RULES) {
    const found = rule.check(patient).map((finding) => attribute(rule, finding));
    findings = findings.concat(found);
    isComplete = !(rule.hidesRecords && found.some(({ severity }) => severity === 'problem'));
    if (!isComplete) break;
  }
  return { findings, problems: findings.filter(({ severity }) => severity === 'problem'), isComplete };
});
