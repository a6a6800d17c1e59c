import type { Command } from 'commander';
import { describeTally } from '../../core/conversation/about';
import { count } from '../../core/text/words';
import type { CheckOptions } from '../../workspace/api/api.d';
import { checkTask, withTwins } from '../../workspace/operations/check';
import { twinsAmong } from '../targets';
import { examples, reporting, TARGETS_OR_ALL } from '../terminal/define';
import { eachResult, targetsThat } from '../terminal/each-session';
import { printFindings, verdictOf } from '../terminal/findings';
import { EXIT, Report } from '../terminal/report';

async function run(report: Report, words: string[], { error }: CheckOptions): Promise<void> {
  const targets = await targetsThat(report, words, ({ doctor }) => doctor, 'check', { takesTwins: true });
  const twins = await twinsAmong(targets);
  // What a finding quotes is masked, so the result holds no secret.
  const task: typeof checkTask = error === undefined ? { ...checkTask, cache: 'stored' } : checkTask;
  let healthy = 0;
  await eachResult(report, targets, task, { error }, (target, { checked: alone, tally, canSaveInPlace }) => {
    const checked = withTwins(alone, twins.get(target));
    report.add(target, checked);
    if (checked.ok) healthy++;
    else report.raise(EXIT.found);
    if (checked.ok && !target.isNamed) return;
    report.printAbout(target.path, verdictOf(checked));
    if (tally) report.print(`  ${describeTally(tally)}`);
    printFindings(report, target.path, checked, { error, canSaveInPlace });
  });
  if (targets.some(({ isNamed }) => !isNamed))
    report.print(`Healthy: ${healthy} of ${count(targets.length, 'session')}.`);
}

export const define = (command: Command): Command =>
  command
    .argument('[target...]', TARGETS_OR_ALL)
    .option('--error <text>', 'an error that the client printed, to find its cause')
    .addHelpText(
      'after',
      examples('check last', "check 3f2a --error 'API Error: 400 due to tool use concurrency issues'"),
    )
    .action(reporting(run));
