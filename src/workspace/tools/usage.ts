import { LIST_PRICES, priceOf, type Overrides, type Price, type Request } from '../../core/conversation/requests';
import {
  totalsOf,
  usageCsv,
  usageRows,
  type Grouping,
  type Totals,
  type UsageRow,
} from '../../core/reports/usage/totals';
import { latestOnly, type Worked } from '../jobs/jobs';

export interface ModelPrice {
  model: string;
  price: Price | undefined;
  isUsed: boolean;
  /** The user set it. */
  isOwn: boolean;
}

interface UsageQuestion {
  by: Grouping;
  isRanked: boolean;
  overrides: Overrides;
}

/** The figures of one session or of the library. */
export function usageCalls(requests: Worked<Request[]>) {
  const grouped = latestOnly((all: Request[], { by, isRanked, overrides }: UsageQuestion) =>
    usageRows(all, by, isRanked, overrides),
  );
  const rowsFor = async (question: UsageQuestion): Promise<UsageRow[]> => grouped(await requests(), question);
  return {
    async usageTotals(overrides: Overrides): Promise<Totals & { models: string[] }> {
      const all = await requests();
      return { ...totalsOf(all, overrides), models: [...new Set(all.map(({ model }) => model))] };
    },
    /** The models that were used come first, and then those that the user has priced. */
    async priceTable(overrides: Overrides, withEveryModel: boolean): Promise<ModelPrice[]> {
      const used = new Set((await requests()).map(({ model }) => model));
      const models = new Set([...used, ...Object.keys(overrides), ...(withEveryModel ? LIST_PRICES.keys() : [])]);
      return [...models].map((model) => ({
        model,
        price: priceOf(model, overrides),
        isUsed: used.has(model),
        isOwn: Object.hasOwn(overrides, model),
      }));
    },
    async usageRows(question: UsageQuestion, from: number, to: number): Promise<{ count: number; rows: UsageRow[] }> {
      const rows = await rowsFor(question);
      return { count: rows.length, rows: rows.slice(from, to) };
    },
    usageCsv: async (question: UsageQuestion): Promise<Blob> =>
      new Blob([usageCsv(question.by, await rowsFor(question))], { type: 'text/csv' }),
  };
}
