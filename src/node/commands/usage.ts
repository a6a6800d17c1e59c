import { Option, type Command } from 'commander';
import { isRefusal } from '../../core/common/sentences';
import { formatCost } from '../../core/conversation/requests';
import { capitalised, formatNumber, oneLine } from '../../core/text/words';
import type { UsageOptions, UsageTotals } from '../../workspace/api/api.d';
import { usageOf } from '../../workspace/operations/usage';
import { filtersOf, tellOfNoProject, withFilterFlags } from '../terminal/filters';
import { earlierAmong, libraryOf } from '../library';
import { examples, reporting, TARGETS_OR_ALL } from '../terminal/define';
import { lookForUnreadableLines, targetsFor } from '../terminal/each-session';
import type { Report } from '../terminal/report';
import { progressOf, styled } from '../terminal/screen';

const cellsOf = (name: string, totals: UsageTotals): string[] => [
  name,
  ...[totals.requests, totals.inputTokens, totals.outputTokens, totals.cacheWriteTokens, totals.cacheReadTokens].map(
    formatNumber,
  ),
  formatCost({ dollars: totals.costUSD, requests: totals.requests, unpriced: totals.unpricedRequests }),
];

async function run(report: Report, words: string[], { by = 'day', ...flags }: UsageOptions): Promise<void> {
  const filters = filtersOf(flags);
  const targets = await targetsFor(report, words, { reach: 'archived', takesTwins: true });
  const library = await libraryOf(targets, { isCached: true });
  const { totals, rows, sessions } = await usageOf(
    library,
    { by, ...filters },
    progressOf('Counting'),
    earlierAmong(targets),
  );
  if (flags.project && sessions.length === 0 && !flags.since && !flags.until) tellOfNoProject(flags.project);
  for (const { path, totals: own } of sessions) {
    const target = library.targetAt(path);
    if (isRefusal(own)) {
      report.fail(target, { ...own, code: 'unread' });
      continue;
    }
    report.add(target, { totals: own });
    if (own.requests === 0) await lookForUnreadableLines(report, target);
  }
  Object.assign(report.fields, { totals, by, rows });
  const heading = [capitalised(by), 'Requests', 'Input', 'Output', 'Cache write', 'Cache read', 'Cost'];
  report.printTable(
    [heading, ...rows.map((row) => cellsOf(oneLine(row.name, 60), row)), cellsOf('Total', totals)],
    [1, 2, 3, 4, 5, 6],
  );
  report.print(styled('dim', 'Costs are estimates at the API’s list prices.'));
}

export const define = (command: Command): Command =>
  withFilterFlags(command, 'the requests made')
    .argument('[target...]', TARGETS_OR_ALL)
    .addOption(
      new Option('--by <grouping>', 'what to group the totals by')
        .choices(['day', 'project', 'model', 'session'])
        .default('day'),
    )
    .addHelpText('after', examples('usage --by project', 'usage --since 2026-03-01 --until 2026-03-31 --project .'))
    .action(reporting(run));
