import { useState } from 'react';
import type { Client } from '../../browser/engine-worker';
import { PRICE_DATE, TOKEN_KINDS, TOKEN_NAMES, type Overrides, type Price } from '../../core/conversation/requests';
import type { ModelPrice } from '../../workspace/tools/usage';
import { Link } from '../common/actions';
import { Check, Input } from '../common/fields';
import { Row, Table } from '../common/lists';
import { useAnswer } from '../common/use-worker';
import { storedSetting } from '../state/stored-setting';

/** The user's own prices. */
export const [useOverrides, changeOverrides] = storedSetting<Overrides>('prices/v1/', 'overrides', {});

/** With no price, the list price holds again. */
const override = (model: string, price: Price | undefined): void =>
  changeOverrides((all) => {
    const { [model]: _, ...others } = all;
    return price ? { ...others, [model]: price } : others;
  });

/** The open session's worker, or the library's. */
export type UsageApi = () => Pick<Client<'session'>, 'usageRows' | 'usageCsv' | 'priceTable'>;

const DEAREST = 1e6;
const isAmount = (text: string): boolean => text.trim() !== '' && Number(text) >= 0 && Number(text) <= DEAREST;

function PriceRow({ model, price, isOwn }: ModelPrice) {
  const [typed, setTyped] = useState<string[]>();
  const texts = typed ?? TOKEN_KINDS.map((kind) => String(price?.[kind] ?? ''));
  function change(next: string[]): void {
    setTyped(next);
    if (next.every(isAmount))
      override(model, Object.fromEntries(TOKEN_KINDS.map((kind, at) => [kind, Number(next[at])])) as Price);
  }
  function reset(): void {
    setTyped(undefined);
    override(model, undefined);
  }
  const boxes = TOKEN_KINDS.map((kind, at) => (
    <Input
      key={kind}
      type="number"
      min={0}
      max={DEAREST}
      step="any"
      label={`${model}: ${TOKEN_NAMES[kind]}`}
      aria-invalid={typed && !isAmount(texts[at]!)}
      value={texts[at]}
      onChange={(text) => change(texts.with(at, text))}
    />
  ));
  const isBad = typed && !typed.every(isAmount);
  const source =
    isOwn && !isBad ? (
      <Link aria-label={`Reset ${model}`} onClick={reset}>
        Reset
      </Link>
    ) : (
      <small>{isBad ? 'needs five prices of 0 or more' : price ? 'list price' : 'no price'}</small>
    );
  return <Row name={model} cells={[...boxes, source]} />;
}

/** The price table, with the models in use first. */
export function Prices({ api }: { api: UsageApi }) {
  const overrides = useOverrides();
  const [showsAll, setShowsAll] = useState(false);
  const { value: prices } = useAnswer(() => api().priceTable(overrides, showsAll), [overrides, showsAll]);
  return (
    <div className="stack">
      <p>
        US dollars for a million tokens, from Anthropic’s and OpenAI’s published prices as of {PRICE_DATE}. Type over a
        price to use your own.
      </p>
      <Table label="Prices" head={['Model', ...TOKEN_KINDS.map((kind) => TOKEN_NAMES[kind]), 'Source']}>
        {prices?.map((row) => (
          <PriceRow key={row.model} {...row} />
        ))}
      </Table>
      <Check isOn={showsAll} onChange={setShowsAll}>
        Show every model in the list
      </Check>
    </div>
  );
}
