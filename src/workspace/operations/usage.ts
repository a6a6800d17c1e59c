import { groupBy } from '../../core/common/collections';
import type { Refusal } from '../../core/common/sentences';
import { isWithin, projectsIn, type Filters } from '../../core/library/filters';
import { totalsOf, usageRows, type Totals } from '../../core/reports/usage/totals';
import type { Usage, UsageOptions, UsageTotals } from '../api/api.d';
import { billedToSessions } from '../archive/copies';
import type { Work } from '../jobs/jobs';
import { allRequests, countTask, gather } from '../library/gather';
import type { Library } from '../library/library';

interface Counted extends Omit<Usage, 'sessions'> {
  /** Newest first. */
  sessions: { path: string; totals: UsageTotals | Refusal }[];
}

const published = ({ dollars, requests, unpriced, tokens }: Totals): UsageTotals => ({
  costUSD: dollars,
  requests,
  unpricedRequests: unpriced,
  inputTokens: tokens.input,
  outputTokens: tokens.output,
  cacheWriteTokens: tokens.write5m + tokens.write1h,
  cacheReadTokens: tokens.read,
});

/**
 * Requests are narrowed after they are counted once, so that a copy is not billed to the branch that holds it. `earlier`
 * are the paths of archived copies that may hold turns which their sessions have lost.
 */
export async function usageOf(
  library: Library,
  { by = 'day', project, ...period }: Pick<UsageOptions, 'by'> & Filters,
  work?: Work,
  earlier: readonly string[] = [],
): Promise<Counted> {
  if (by === 'project' || project) await library.readTitles();
  const titles = by === 'session' ? await (await import('../library/titles')).maskedTitles(library) : undefined;
  // A day holds no secret, and loading the detectors takes longer than a cached count.
  const mask = by === 'day' ? String : (await import('../../core/secrets/mask')).masked;
  const { sessions, unread } = await gather(library, countTask, work);
  const projectOf = library.projects();
  const all = library.newestFirst().flatMap(({ main }) => (earlier.includes(main) ? [] : main));
  const projects = project && projectsIn(project, all.map(projectOf));
  const paths = new Set(all.filter((path) => !projects || projects.has(projectOf(path)!)));
  const requests = allRequests(billedToSessions(sessions, earlier, all)).filter(
    ({ owner, time }) => paths.has(owner!.path) && isWithin(time, period),
  );
  const isDated = period.since !== undefined || period.until !== undefined;
  const bySession = groupBy(requests, ({ owner }) => owner!.path);
  return {
    totals: published(totalsOf(requests, {})),
    rows: usageRows(requests, by, by !== 'day', {}).map((row) => ({
      name: titles?.get(row.owner!.path) || mask(row.name),
      ...published(row),
    })),
    sessions: [...paths]
      .filter((path) => !isDated || bySession.has(path) || unread.has(path))
      .map((path) => ({
        path,
        totals: unread.get(path) ?? published(totalsOf(bySession.get(path) ?? [], {})),
      })),
  };
}
