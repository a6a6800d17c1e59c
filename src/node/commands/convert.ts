import { join } from 'node:path';
import type { Command } from 'commander';
import { describeTally } from '../../core/conversation/about';
import { USUAL_HOME } from '../../core/library/layout';
import { quote, resumeCommand } from '../../core/text/shell-commands';
import { unlessRefused } from '../../workspace/files/failure';
import { branching } from '../../workspace/tools/branches';
import { projectsFolder } from '../homes';
import { newIdFor } from '../outputs';
import { findTarget, newestThat } from '../targets';
import { examples, reporting } from '../terminal/define';
import { outputPaths, writeOutput } from '../terminal/destination';
import { eachOpened } from '../terminal/each-session';
import { SHELL } from '../terminal/next-steps';
import { EXIT, shownPath, type Report } from '../terminal/report';
import { styled, tell } from '../terminal/screen';

async function run(report: Report, word: string, flags: { output: string }): Promise<void> {
  const rollout = word === 'last' ? await newestThat(({ convert }) => convert) : await findTarget(word);
  const pathFor = outputPaths(report, flags.output, [rollout]);
  const sessionId = newIdFor(flags.output);
  await eachOpened(report, [rollout], async (session, target) => {
    const { content, tally, problems, notCarried } = unlessRefused(branching(session).convert(sessionId));
    const output = pathFor(`${sessionId}.jsonl`);
    await writeOutput(output, content);
    report.add(target, { output, sessionId, problems, notCarried: notCarried.map(({ text }) => text) });
    if (problems.length > 0) report.raise(EXIT.found);
    const print = output === '-' ? tell : report.print.bind(report);
    print(styled('bold', shownPath(target.path)), `: converted. ${describeTally(tally)}`);
    for (const problem of problems) print('  ', styled('red', 'problem'), `: ${problem}`);
    for (const { text } of notCarried) print(`  Not carried over: ${text}`);
    if (output === '-') return;
    print(`  Written to ${shownPath(output)}`);
    const { realCwd } = session.conversation.about();
    const place = join(projectsFolder(), USUAL_HOME.projects!.nameFor(realCwd || 'imported'), `${sessionId}.jsonl`);
    if (output !== place) print(`  To keep it with your sessions, move it to ${quote(place, SHELL)}`);
    print('  To resume it: ', styled('bold', resumeCommand(realCwd, output === place ? sessionId : output)[SHELL]));
    print('  To undo this, delete the new file. The rollout was not changed.');
  });
}

export const define = (command: Command): Command =>
  command
    .argument('<rollout>', 'a file, a Codex session id or a unique start of one, "last", or - for standard input')
    .requiredOption('-o, --output <path>', 'a new file, or a folder to put it in')
    .addHelpText('after', examples('convert last --output carried/'))
    .action(reporting(run));
