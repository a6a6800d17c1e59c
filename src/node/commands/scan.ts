import { existsSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Command } from 'commander';
import type { Secret } from '../../core/secrets/match/secret';
import type { Profile } from '../../core/secrets/profile';
import { count } from '../../core/text/words';
import type { ScanOptions, SecretFinding } from '../../workspace/api/api.d';
import { nameHider, type Area } from '../../workspace/bulk/agent-files';
import { scanOtherFiles, sureOf } from '../../workspace/bulk/scan';
import { SharedValues } from '../../workspace/bulk/values';
import { scanTask } from '../../workspace/operations/scan';
import { folderOfHome } from '../homes';
import { onDisk } from '../outputs';
import { profileOf } from '../profile';
import { folderArea, historyAreas } from '../scrub';
import type { Target } from '../targets';
import { examples, reporting, TARGETS_OR_ALL, withScanFlags } from '../terminal/define';
import { eachResult, someTargetsFor, targetsFor } from '../terminal/each-session';
import { EXIT, reportNotRead, type Report } from '../terminal/report';
import { styled, type Part } from '../terminal/screen';

function printFindings(report: Report, path: string, findings: readonly SecretFinding[], otherwise: Part = ''): void {
  report.printAbout(path, findings.length > 0 ? styled('red', count(findings.length, 'finding')) : otherwise);
  for (const { kind, line, file, copies } of findings) {
    const place = [file, line && `line ${line}`].filter(Boolean).join(', ');
    report.print(`  ${kind}: ${count(copies, 'copy', 'copies')}`, styled('dim', place && ` (${place})`));
  }
}

/** Scans what lies beside the sessions that were searched. Gives that in words, if there is any. */
async function scanAreas(
  report: Report,
  areas: Area[],
  targets: Target[],
  profile: Profile,
  known: Secret[],
): Promise<string[]> {
  const inSessions = new Set(
    targets.flatMap((target) => [target.path, ...[...target.group.sides.values()].map((side) => onDisk(target, side))]),
  );
  const { searched, found, notRead, hide } = await scanOtherFiles(
    areas,
    (path) => inSessions.has(resolve(path)),
    profile,
    known,
  );
  report.hide = hide;
  const otherFiles = found.map(({ path, findings }) => ({ path: resolve(path), findings }));
  for (const { path, findings } of otherFiles) printFindings(report, path, findings);
  if (otherFiles.length > 0) report.raise(EXIT.found);
  if (areas.length > 0) report.fields.otherFiles = otherFiles;
  if (areas.length > 0) reportNotRead(report, notRead);
  return searched > 0 ? [summary(otherFiles.length, searched, 'other file')] : [];
}

const summary = (found: number, all: number, noun: string): string =>
  found > 0 ? `Secrets found in ${found} of ${count(all, noun)}.` : `Nothing found in ${count(all, noun)}.`;

async function run(report: Report, words: string[], flags: ScanOptions): Promise<void> {
  const profile = await profileOf(flags);
  report.hide = nameHider([]);
  // Cleanup can have deleted every session, and left the prompts.
  const isWhole = words.length === 0 && existsSync(folderOfHome());
  const targets = await (isWhole ? targetsFor : someTargetsFor)(report, words);
  const read: Target[] = [];
  const known = new SharedValues();
  let searched = 0;
  let found = 0;
  await eachResult(report, targets, scanTask, profile, (target, { ok, findings, notes, values }) => {
    known.add(sureOf(values));
    read.push(target);
    const hide = nameHider(sureOf(values));
    const path = hide(target.path);
    report.add({ path, id: hide(target.id) }, { ok, findings, notes });
    searched += Number(ok || findings.length > 0);
    found += Number(findings.length > 0);
    if (!ok) report.raise(EXIT.found);
    if (ok && !target.isNamed && notes.length === 0) return;
    printFindings(
      report,
      path,
      findings,
      ok ? styled('green', 'Nothing found') : styled('yellow', 'Not fully checked'),
    );
    for (const note of notes) report.print(styled('dim', `  ${note}`));
  });
  const folders = words.filter((word) => word !== '-' && statSync(word, { throwIfNoEntry: false })?.isDirectory());
  const named = [...new Set(folders.map((word) => resolve(word)))];
  const others = await scanAreas(
    report,
    words.length === 0 ? await historyAreas() : named.map(folderArea),
    read,
    profile,
    known.all(),
  );
  if (!isWhole && targets.every(({ isNamed }) => isNamed)) return;
  const unread =
    searched < targets.length ? [`${count(targets.length - searched, 'session')} could not be searched in full.`] : [];
  report.print([summary(found, searched, 'session'), ...others, ...unread].join(' '));
  if (isWhole && found + (report.fields.otherFiles as unknown[]).length > 0)
    report.print('To take them out, start with: session-suture scrub --dry-run');
}

export const define = (command: Command): Command =>
  withScanFlags(command)
    .argument('[target...]', TARGETS_OR_ALL)
    .addHelpText('after', examples('scan transcripts/', "scan last --identity --text 'Project Falcon'"))
    .action(reporting(run));
