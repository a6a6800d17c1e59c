import { Option, type Command } from 'commander';
import { count, formatTime } from '../../core/text/words';
import type { Shown, ShownRow, ShowOptions } from '../../workspace/api/api.d';
import { showSession } from '../../workspace/operations/show';
import { examples, ONE_TARGET, reporting, someTurns, wholeNumber } from '../terminal/define';
import { eachSession, oneTargetFor, tellOfUnreadableLines } from '../terminal/each-session';
import { page } from '../terminal/programs';
import type { Report } from '../terminal/report';
import { styled, type Part } from '../terminal/screen';

const STYLES = { prompt: 'green', answer: 'bold' } as const;

/** Every line of a session's own text stands behind a bar, so that none can pass for a heading or for Suture's words. */
function linesOfRow({ turn, line, kind, label, text, time, notSent }: ShownRow, above: ShownRow | undefined): Part[][] {
  const isSpoken = kind === 'prompt' || kind === 'answer';
  const when = time ? `, ${formatTime(Date.parse(time))}` : '';
  const lines: Part[][] = turn === above?.turn ? [] : [[], [styled('bold', `── Turn ${turn}${when} ──`)]];
  if (kind !== 'result') lines.push([]);
  lines.push([
    styled(isSpoken ? STYLES[kind] : 'yellow', label),
    styled('dim', `  turn ${turn}, line ${line}${notSent ? `, not sent: ${notSent}` : ''}`),
  ]);
  const own = text === '' ? [] : text.trimEnd().replaceAll('\t', '    ').split(/\r?\n/);
  return [...lines, ...own.map((one) => [styled('dim', '│ '), isSpoken || kind === 'call' ? one : styled('dim', one)])];
}

const linesOf = (id: string, { title, project, turns, rows }: Shown): Part[][] => [
  [styled('bold', title || id)],
  [styled('dim', [id, project, count(turns, 'turn')].filter(Boolean).join(', '))],
  ...rows.flatMap((row, index) => linesOfRow(row, rows[index - 1])),
];

async function run(report: Report, word: string, flags: ShowOptions): Promise<void> {
  const target = await oneTargetFor(report, word);
  await eachSession(report, [target], async (_, open) => {
    const session = await open();
    const shown = await showSession(session, flags);
    report.add(target, shown);
    if (!report.isJson) await page(linesOf(target.id, shown));
    tellOfUnreadableLines(report, target, session.transcript);
  });
}

export const define = (command: Command): Command =>
  command
    .argument('<target>', ONE_TARGET)
    .option('--turns <A[-B]>', 'only this turn or these turns, counted from 1', someTurns)
    .addOption(
      new Option('--line <number>', 'only the turn that holds this line, also on a branch that does not resume')
        .argParser(wholeNumber)
        .conflicts('turns'),
    )
    .option('--full', 'do not shorten long calls, outputs and thinking')
    .addHelpText('after', examples('show last', 'show 3f2a --turns 4-6 --full'))
    .action(reporting(run));
