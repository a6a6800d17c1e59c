import { basename, dirname } from 'node:path';
import type { Command } from 'commander';
import { sessionIdOf } from '../../core/common/paths';
import { sentences } from '../../core/common/sentences';
import { Failure } from '../../workspace/files/failure';
import { folderOfHome } from '../homes';
import { openBrowser, serve, withServerFlags, type ServerFlags } from '../serve';
import { examples, ONE_TARGET, reporting } from '../terminal/define';
import { oneTargetFor } from '../terminal/each-session';
import { isInHistory } from '../terminal/next-steps';
import type { Report } from '../terminal/report';

const say = sentences({
  'no-place': 'The page opens a session from its folder, and this one came as a stream. Save it as a file first.',
});

async function run(report: Report, word: string, { port, open }: ServerFlags): Promise<void> {
  const target = await oneTargetFor(report, word);
  if (target.path === '-') throw new Failure(say('no-place'));
  // A browser never sends what follows the # to the server.
  const url = await serve(port, `#${new URLSearchParams({ session: sessionIdOf(basename(target.path)) }).toString()}`);
  report.add(target, { url });
  report.print(`Suture is at ${url} (Ctrl+C stops it)`);
  const folder = isInHistory(target.path) ? folderOfHome() : dirname(target.path);
  report.print(`The page reads the session itself. If it asks for a folder, give it ${folder}`);
  if (open) await openBrowser(url);
}

export const define = (command: Command): Command =>
  withServerFlags(command)
    .argument('<target>', ONE_TARGET)
    .addHelpText('after', examples('open last'))
    .action(reporting(run));
