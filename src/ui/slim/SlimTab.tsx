import { useState } from 'react';
import { DEFAULT_SLIM } from '../../core/default-slim';
import type { Weights } from '../../core/formats/edits';
import { formatBytes, shortNumber } from '../../core/text/words';
import { Headline } from '../common/actions';
import { Checks, Choice, Input } from '../common/fields';
import { Row, Table } from '../common/lists';
import { useAnswer } from '../common/use-worker';
import { propose } from '../preview/PreviewDialog';
import { engine, useApp, useSession } from '../state/app';
import { goTo } from '../state/change';
import './slim.css';

const MEASURES = { bytes: formatBytes, tokens: shortNumber };
const MEASURE_NAMES = { tokens: 'Tokens', bytes: 'Bytes' };
type Measure = keyof typeof MEASURES;

function WeightChart({ kinds }: Pick<Weights, 'kinds'>) {
  const largest = (measure: Measure): number => Math.max(1, ...kinds.map((kind) => kind[measure]));
  const bar = (kind: Record<Measure, number>, measure: Measure) => (
    <span className={`weight ${measure}`} style={{ backgroundSize: `${(100 * kind[measure]) / largest(measure)}%` }}>
      {kind[measure] > 0 ? MEASURES[measure](kind[measure]) : '–'}
    </span>
  );
  return (
    <Table className="weights" label="Where the weight is" head={['', 'File bytes', 'Context tokens']}>
      {kinds.map((kind) => (
        <Row key={kind.name} name={kind.name} cells={[bar(kind, 'bytes'), bar(kind, 'tokens')]} />
      ))}
    </Table>
  );
}

function HeaviestRows({ heaviest }: Pick<Weights, 'heaviest'>) {
  const [measure, setMeasure] = useState<Measure>('tokens');
  return (
    <>
      <div className="line">
        <h3 className="grows">Heaviest rows</h3>
        <Choice label="Weigh by" options={MEASURE_NAMES} chosen={measure} onChange={setMeasure} />
      </div>
      <div>
        {heaviest[measure].map((row) => (
          <button key={row.target.line} className="list-item flat" title={row.name} onClick={() => goTo(row.target)}>
            <span className="clamp">{row.gist || row.name}</span>
            <small className="push">{MEASURES[measure](row[measure])}</small>
          </button>
        ))}
      </div>
    </>
  );
}

type Ballast = (typeof DEFAULT_SLIM.ballast)[number];
type CutName = (typeof DEFAULT_SLIM.cuts)[number];

const BALLAST: Record<Ballast, string> = {
  progress: 'Progress rows',
  requestLog: 'The request log',
  displayCopies: 'Copies of tool output that the client keeps for its screen',
  fileCopies: 'Copies of files that were read or edited',
};

const CUTS: Partial<Record<CutName, string>> = {
  largeOutputs: 'Shorten large tool outputs to 2,000 characters',
  oldOutputs: 'Shorten all old tool outputs to 300 characters',
  supersededReads: 'Drop file reads when the file is read again later',
  images: 'Remove images',
  thinking: 'Remove thinking',
  failedCalls: 'Remove failed calls',
};

export function SlimTab() {
  const { revision } = useSession();
  const { value: weights } = useAnswer(() => engine().weights(), revision);
  const [ballast, setBallast] = useState(DEFAULT_SLIM.ballast);
  const [cuts, setCuts] = useState(DEFAULT_SLIM.cuts);
  const { value: diagnosis } = useAnswer(() => engine().diagnosis(), revision);
  const [typed, setFit] = useState<string>();
  // Doctor knows a size that works, if the session is too long for its model.
  const found = diagnosis?.findings.find(({ fitsTokens }) => fitsTokens)?.fitsTokens;
  const proposed = useApp(({ proposedFit }) => (proposedFit?.revision === revision ? proposedFit.tokens : undefined));
  const fit = typed ?? String(proposed ?? found ?? '');
  const [spared, setSpared] = useState(String(DEFAULT_SLIM.sparedTurns));
  const preview = (): void =>
    propose('Slim this session', {
      kind: 'slim',
      ballast,
      cuts,
      fitsTokens: fit === '' ? undefined : Number(fit),
      sparedTurns: Math.max(0, Math.floor(Number(spared))),
    });
  return (
    <div className="padded stack scrolls">
      <Headline action={{ label: 'Slim session', look: 'primary', run: preview }}>
        <h2>What takes up the space</h2>
      </Headline>
      {weights ? <WeightChart kinds={weights.kinds} /> : <progress aria-label="Weighing" />}
      <fieldset className="stack tight">
        <legend>Make the file smaller</legend>
        <small>
          The model gets the same conversation. If you remove the copies of output, Claude Code no longer shows old
          outputs on its screen. If you remove the copies of files, Suture may not recover those files exactly.
        </small>
        <Checks options={BALLAST} chosen={ballast} onChange={setBallast} />
      </fieldset>
      <fieldset className="stack tight">
        <legend>Send less to the model</legend>
        <small>The model gets less of the conversation. Shortened text says that it was shortened.</small>
        <Checks options={CUTS} chosen={cuts} onChange={setCuts} />
        <label>
          Fit to <Input type="number" min={1} step={1000} placeholder="any" value={fit} onChange={setFit} /> tokens of
          conversation
        </label>
        <label>
          Spare the last <Input type="number" min={0} value={spared} onChange={setSpared} /> turns
        </label>
      </fieldset>
      {weights && <HeaviestRows heaviest={weights.heaviest} />}
    </div>
  );
}
