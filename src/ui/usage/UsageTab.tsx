import { useState, type ReactNode } from 'react';
import { download } from '../../browser/download';
import { formatCost, formatDollars, PRICE_DATE, TOKEN_KINDS, TOKEN_NAMES } from '../../core/conversation/requests';
import type { Grouping, Totals, UsageRow } from '../../core/reports/usage/totals';
import { capitalised, count, formatNumber, listOf, shortNumber } from '../../core/text/words';
import type { ModelPrice } from '../../workspace/tools/usage';
import { Buttons, Link, opens } from '../common/actions';
import { Dialog } from '../common/Dialog';
import { optionsOf, Select } from '../common/fields';
import { Row, Table } from '../common/lists';
import { show } from '../common/places';
import { useAnswer } from '../common/use-worker';
import { engine, useSession, type Action } from '../state/app';
import { library } from '../state/library';
import { Chart } from './Chart';
import { Prices, useOverrides, type UsageApi } from './Prices';
import './usage.css';

const PAGE = 25;
const ORDERS = optionsOf({ cost: 'Most expensive first', time: 'In order of time' });
const NAMES_ONLY_FIGURES = new Set<Grouping>(['day', 'model']);

function Name({ row, by }: { row: UsageRow; by: Grouping }) {
  if (!row.place && !row.owner) return row.name;
  return (
    <>
      <Link onClick={() => show(row)}>
        <span className="clamp-2">{row.name}</span>
      </Link>
      {row.owner && <small className="clamp-2">{by === 'session' ? row.owner.project : row.owner.title}</small>}
    </>
  );
}

interface Props {
  api: UsageApi;
  groupings: [Grouping, ...Grouping[]];
  revision?: number;
  /** With a column for each kind of token. */
  isWide?: boolean;
  /** More buttons, given the chosen grouping. */
  more?: (by: Grouping) => Action[];
  first?: Grouping;
}

function Breakdown({ api, groupings, revision, isWide, first = groupings[0], more }: Props) {
  const [{ by, isRanked, from }, setChoice] = useState({ by: first, isRanked: true, from: 0 });
  const question = { by, isRanked, overrides: useOverrides() };
  const { value } = useAnswer(
    async () => ({ ...(await api().usageRows(question, from, from + PAGE)), by }),
    [question, from, revision],
  );
  const columns = isWide ? TOKEN_KINDS.map((kind) => TOKEN_NAMES[kind]) : ['Tokens'];
  const figures = ({ tokens }: UsageRow): string[] =>
    isWide
      ? TOKEN_KINDS.map((kind) => formatNumber(tokens[kind]))
      : [shortNumber(TOKEN_KINDS.reduce((sum, kind) => sum + tokens[kind], 0))];
  const turn = (label: string, to: number): Action => ({
    label,
    isDisabled: to < 0 || to >= value!.count,
    run: () => setChoice({ by, isRanked, from: to }),
  });
  const save = async () => download(await api().usageCsv(question), `usage-by-${by}.csv`);
  return (
    <div className="stack">
      <div className="line">
        <Select
          label="Group by"
          options={groupings.map((grouping) => [grouping, `By ${grouping}`])}
          chosen={by}
          onChange={(chosen) => setChoice({ by: chosen, isRanked, from: 0 })}
        />
        <Select
          label="Order"
          options={ORDERS}
          chosen={isRanked ? 'cost' : 'time'}
          onChange={(order) => setChoice({ by, isRanked: order === 'cost', from: 0 })}
        />
      </div>
      {value && (
        <Table className="breakdown" label={`Usage by ${value.by}`} head={[capitalised(value.by), ...columns, 'Cost']}>
          {value.rows.map((row, index) => (
            <Row key={index} name={<Name row={row} by={value.by} />} cells={[...figures(row), formatCost(row)]} />
          ))}
        </Table>
      )}
      {value && (value.count > PAGE || from > 0) && (
        <div className="line">
          <small className="grows">
            {formatNumber(from + 1)} to {formatNumber(Math.min(value.count, from + PAGE))} of{' '}
            {formatNumber(value.count)}
          </small>
          <Buttons actions={[turn('Previous', from - PAGE), turn('Next', from + PAGE)]} />
        </div>
      )}
      <div className="line">
        <Buttons actions={[{ label: 'Download CSV', run: save }, ...(more?.(by) ?? [])]} />
      </div>
      {!NAMES_ONLY_FIGURES.has(by) && (
        <small>
          The CSV has the names as shown here, and is not checked for secrets. A CSV by day or by model holds none of
          your text.
        </small>
      )}
    </div>
  );
}

function Summary({ totals, prices, children }: { totals: Totals; prices: ModelPrice[]; children?: ReactNode }) {
  const { tokens, webSearches } = totals;
  const unpriced = prices.filter(({ price }) => !price).map(({ model }) => model);
  const isOverridden = prices.some(({ isUsed, isOwn }) => isUsed && isOwn);
  const isPartlyPriced = totals.unpriced > 0 && totals.unpriced < totals.requests;
  const figures: [name: string, amount: number, className?: string][] = [
    [TOKEN_NAMES.input, tokens.input],
    [TOKEN_NAMES.output, tokens.output],
    ['Cache write', tokens.write5m + tokens.write1h],
    ['for 5 minutes', tokens.write5m, 'part muted'],
    ['for 1 hour', tokens.write1h, 'part muted'],
    [TOKEN_NAMES.read, tokens.read],
  ];
  return (
    <div className="pair">
      <div className="stack">
        <p>
          <strong className="total-cost">{isPartlyPriced ? formatDollars(totals.dollars) : formatCost(totals)}</strong>{' '}
          for {count(totals.requests - (isPartlyPriced ? totals.unpriced : 0), 'request')}
          {webSearches > 0 && ` and ${count(webSearches, 'web search', 'web searches')}`}
          {isPartlyPriced && `, and no price for ${formatNumber(totals.unpriced)} more`}
        </p>
        <small>
          At API list prices as of {PRICE_DATE}
          {isOverridden && ', and your own where you set them'}. With a subscription, you do not pay this amount.
        </small>
        {unpriced.length > 0 && (
          <p className="callout warn">There is no price for {listOf(unpriced)}. You can set one under Prices.</p>
        )}
        {children}
      </div>
      <Table label="Tokens">
        {figures.map(([name, amount, className]) => (
          <Row key={name} name={name} cells={[formatNumber(amount)]} className={className} />
        ))}
      </Table>
    </div>
  );
}

const GROUPINGS: [Grouping, ...Grouping[]] = ['turn', 'model', 'subagent', 'day'];

export function UsageTab() {
  const { revision } = useSession();
  const overrides = useOverrides();
  const { value } = useAnswer(async () => {
    const totals = await engine().usageTotals(overrides);
    const prices = await engine().priceTable(overrides, false);
    return (
      totals && { totals, prices, points: await engine().usageChart(overrides), ...(await engine().recordedUsage()) }
    );
  }, [overrides, revision]);
  if (!value) return <p className="empty">Counting the tokens…</p>;
  const { totals, prices, points, clientCost, missingSubagents } = value;
  const recorded = clientCost && (
    <p>
      Claude Code itself recorded {formatDollars(clientCost.dollars)}
      {clientCost.hasUnknownModel && ', with a model that it had no price for'}.
    </p>
  );
  if (totals.requests === 0)
    return (
      <div className="empty">
        <p>This session records no token usage.</p>
        {recorded}
      </div>
    );
  const more = (by: Grouping): Action[] => [
    opens(
      'All columns',
      <Dialog title="Usage of this session" isWide>
        <Breakdown api={engine} groupings={GROUPINGS} first={by} revision={revision} isWide />
      </Dialog>,
    ),
    opens(
      'Prices',
      <Dialog title="Prices" isWide>
        <Prices api={engine} />
      </Dialog>,
    ),
  ];
  return (
    <div className="padded stack scrolls">
      <Summary totals={totals} prices={prices}>
        {recorded}
        {missingSubagents > 0 && (
          <p className="callout warn">
            The usage of {count(missingSubagents, 'subagent')} is missing. To count it, drop the session together with
            its folder.
          </p>
        )}
      </Summary>
      {points.length > 0 && <Chart points={points} />}
      <Breakdown api={engine} groupings={GROUPINGS} revision={revision} more={more} />
    </div>
  );
}

export function LibraryUsage() {
  const overrides = useOverrides();
  const ask = () => Promise.all([library().usageTotals(overrides), library().priceTable(overrides, false)]);
  const [totals, prices = []] = useAnswer(ask, overrides).value ?? [];
  if (!totals) return null;
  if (totals.requests === 0) return <p className="empty">No session records any token usage.</p>;
  return (
    <>
      <Summary totals={totals} prices={prices}>
        <small>A request that several sessions hold, as branches do, counts once, for the session that made it.</small>
      </Summary>
      <details>
        <summary>Prices</summary>
        <Prices api={library} />
      </details>
      <Breakdown api={library} groupings={['session', 'project', 'day', 'model', 'turn', 'subagent']} isWide />
    </>
  );
}
