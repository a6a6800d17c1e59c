import { Option, type Command } from 'commander';
import { isRefusal, sentences } from '../../core/common/sentences';
import { count } from '../../core/text/words';
import type { Redacted, RedactOptions } from '../../workspace/api/api.d';
import { describeRemoved, LIMITS, type Removed } from '../../core/secrets/verdict';
import { redactSessions } from '../../workspace/bulk/redact-sessions';
import { Failure, reasonFor } from '../../workspace/files/failure';
import { filesOfExport, leftInPlace, redactedIn } from '../../workspace/operations/redact';
import { Session } from '../../workspace/session/session';
import { hardLinkNote, hardLinksOf } from '../outputs';
import { clearCache } from '../library';
import { profileOf } from '../profile';
import { openTarget, type Target } from '../targets';
import { examples, reporting, TARGETS, withScanFlags } from '../terminal/define';
import { destinationOf, printWritten, withWriteFlags, type WriteFlags } from '../terminal/destination';
import { someTargetsFor } from '../terminal/each-session';
import { EXIT, type Report } from '../terminal/report';
import { showProgress, styled, type Part } from '../terminal/screen';

const say = sentences({
  'sharing-in-place':
    '--for-sharing leaves out the session’s other branches, so it only makes a copy. Use it with --output, or use --in-place without it.',
});

function headline({ verdict }: Redacted, { forSharing, keepIdentity }: RedactOptions): Part {
  if (verdict === 'found') return styled('red', 'Secrets are left');
  if (verdict === 'could-not-tell') return styled('yellow', 'Not fully checked');
  if (!forSharing) return styled('green', 'Everything that was found is removed');
  return styled('green', keepIdentity ? 'Ready to share, with what you kept' : 'Ready to share');
}

function print(report: Report, path: string, result: Redacted, removed: Removed, flags: RedactOptions): void {
  report.printAbout(path, headline(result, flags));
  report.print(`  ${describeRemoved(removed)}`);
  for (const { kind, copies, placeholder } of result.redacted)
    report.print(`    ${kind}: ${count(copies, 'copy', 'copies')} → ${placeholder}`);
  if (removed.thinking > 0) report.print('  The thinking was removed because signed thinking cannot be rewritten.');
  for (const note of result.notes) report.print(`  ${note}`);
  if (result.verdict === 'could-not-tell' && !flags.forSharing && removed.media === 0)
    report.print(styled('dim', '  Look at any images yourself, or add --remove-images.'));
}

async function run(report: Report, words: string[], flags: RedactOptions & WriteFlags): Promise<void> {
  if (flags.forSharing && flags.inPlace) throw new Failure(say('sharing-in-place'));
  const profile = await profileOf(flags);
  const targets = await someTargetsFor(report, words);
  const destination = destinationOf(report, flags, targets);
  let only: Promise<Session> | undefined;
  const open = (target: Target) => (targets.length === 1 ? (only ??= openTarget(target)) : openTarget(target));
  const sources = targets.map((target) => ({ target, path: target.group.main, open: () => open(target) }));
  const results = redactSessions(
    sources,
    profile,
    { format: 'zip', isForSharing: flags.forSharing },
    ({ step, done, total }) => showProgress(step === 'finding' ? 'Finding' : 'Redacting', done / total),
  );
  for await (const result of results) {
    const { target } = result.source;
    if (isRefusal(result)) {
      report.fail(target, result);
      continue;
    }
    const { session, name, made } = result;
    const redacted = flags.inPlace ? await leftInPlace(session, redactedIn(result, flags)) : redactedIn(result, flags);
    const linked = flags.inPlace ? await hardLinksOf(target, session) : [];
    if (linked.length > 0)
      Object.assign(redacted, { verdict: 'found', notes: [...redacted.notes, hardLinkNote(linked)] });
    const written = await destination
      .write(target, session, { name, files: filesOfExport(made) })
      .catch((error: unknown) => report.fail(target, reasonFor(error), EXIT.refused));
    if (!written) continue;
    // A stored title can hold a text of the user's own.
    if (written.backup) await clearCache().catch(() => undefined);
    report.add(target, { ...redacted, ...written });
    if (redacted.verdict !== 'clean') report.raise(EXIT.found);
    print(report, target.path, redacted, result.removed, flags);
    printWritten(report, written);
    if (written.backup)
      report.print('  The backup still holds what was taken out. Delete it once you no longer need it.');
  }
  report.print(
    styled(
      'dim',
      flags.forSharing
        ? LIMITS
        : 'Only values that are certainly secrets were removed. For a copy to post, add --for-sharing.',
    ),
  );
}

export const define = (command: Command): Command =>
  withWriteFlags(withScanFlags(command))
    .argument('<target...>', TARGETS)
    .option('--for-sharing', 'make a copy to post: also remove doubtful values, names, images and unknown fields')
    .addOption(new Option('--keep-identity', 'with --for-sharing, keep names, paths and hosts').conflicts('identity'))
    .addOption(new Option('--keep-images', 'with --for-sharing, keep images and documents').conflicts('removeImages'))
    .option('--remove-images', 'also remove images and documents, which no check can read')
    .addHelpText('after', examples('redact last --for-sharing --output shared.jsonl'))
    .action(reporting(run));
