import { useState } from 'react';
import { shrinkImage } from '../../browser/shrink-image';
import type { FindingView, FixView, Quote } from '../../core/formats/doctor';
import { capitalised, count, formatNumber, oneLine } from '../../core/text/words';
import { Headline, Link } from '../common/actions';
import { CopyButton } from '../common/Copy';
import { TextArea } from '../common/fields';
import { dotted } from '../common/lists';
import { formatTime, Picture } from '../common/places';
import { useAnswer } from '../common/use-worker';
import { BeforeAfter, Outcome, propose, useOutcome } from '../preview/PreviewDialog';
import { engine, showTab, useApp, useSession } from '../state/app';
import { goTo } from '../state/change';
import { useDraft } from '../state/unsaved-work';

async function proposeShrinking({ line, path, longestSide }: NonNullable<FindingView['image']>): Promise<void> {
  const url = await engine().image({ line, path, file: '' });
  propose('Shrink the image', { kind: 'shrink-image', line, path, ...(await shrinkImage(url ?? '', longestSide)) });
}

function openSlim(tokens: number | undefined): void {
  useApp.setState(({ session }) => ({ proposedFit: { revision: session!.revision, tokens } }));
  showTab('Slim');
}

function WouldSend({ id }: { id: string }) {
  const { value } = useAnswer(() => engine().choiceOutcome(id), [id, useSession().revision]);
  if (!value) return null;
  return (
    <small>
      The model would get {count(value.messages, 'message')} and {count(value.calls, 'tool call')}:{' '}
      {value.around.map(({ gist }) => `“${gist}”`).join(' → ')}
    </small>
  );
}

function Quoted({ quote: { target, label, gist, time } }: { quote: Quote }) {
  return (
    <button className="context" title="Show this row" onClick={() => goTo(target)}>
      <span className="clamp-2">
        <strong>{dotted(capitalised(label), !Number.isNaN(time) && formatTime(time))}:</strong> {gist}
      </span>
    </button>
  );
}

interface OptionProps {
  finding: string;
  fix: FixView;
  choice?: number;
  showsOutcome?: boolean;
}

function FixOption({ finding, fix: { id, label, context }, choice, showsOutcome }: OptionProps) {
  const title = context?.gist ? `${label}: “${oneLine(context.gist, 60)}”` : label;
  return (
    <div className="stack tight">
      <button onClick={() => propose(title, { kind: 'fix', finding, choice })}>{label}</button>
      {context && <Quoted quote={context} />}
      {showsOutcome && id && context && <WouldSend id={id} />}
    </div>
  );
}

/** Each outcome plans a whole change, so only the card that `isOpen` works them out unasked. */
function FindingCard({ finding, isOpen }: { finding: FindingView; isOpen: boolean }) {
  const { key, title, severity, message, target, lineNumber, fix, choices, image, see, fitsTokens, about } = finding;
  const [isAsked, setAsked] = useState(false);
  const showsOutcome = isAsked || (isOpen && !fix);
  const options = choices.map((choice, index) => (
    <FixOption key={index} finding={key} fix={choice} choice={index} showsOutcome={showsOutcome} />
  ));
  return (
    <li className={`card stack ${severity === 'problem' ? 'bad' : ''}`}>
      <div className="line">
        <strong>{title}</strong>
        {severity === 'note' && <span className="badge">note</span>}
        {target && (
          <Link className="push" onClick={() => goTo(target)}>
            Line {formatNumber(lineNumber!)}
          </Link>
        )}
      </div>
      <p>{message}</p>
      {about && (
        <div className="stack tight">
          <small>The message in question:</small>
          <Quoted quote={about} />
        </div>
      )}
      {image && (
        <div className="line">
          <Picture place={{ ...image, file: '' }} alt="The image that is too large" isThumbnail />
          <button onClick={() => proposeShrinking(image)}>Shrink it</button>
        </div>
      )}
      {fix && <FixOption finding={key} fix={fix} />}
      {fix && options.length > 0 ? (
        <details onToggle={() => setAsked(true)}>
          <summary>Other ways</summary>
          <div className="stack">{options}</div>
        </details>
      ) : (
        options
      )}
      {!fix && !showsOutcome && choices.some(({ context }) => context) && (
        <Link onClick={() => setAsked(true)}>Show what the model would get</Link>
      )}
      {see && <button onClick={() => openSlim(fitsTokens)}>Open Slim</button>}
    </li>
  );
}

const Cards = ({ findings, isFirstOpen = false }: { findings: FindingView[]; isFirstOpen?: boolean }) =>
  findings.length > 0 && (
    <ul>
      {findings.map((finding, index) => (
        <FindingCard key={`${finding.key}:${index}`} finding={finding} isOpen={isFirstOpen && index === 0} />
      ))}
    </ul>
  );

const TYPING_PAUSE = 250;
const LONGEST_ERROR = 20_000;

function PasteError() {
  const [error, setError] = useDraft('session', 'error', '');
  const { revision, about } = useSession();
  async function explain() {
    if (error.trim() === '') return undefined;
    const explanation = await engine().explainError(error);
    if (explanation.target) await goTo(explanation.target);
    return explanation;
  }
  const { value } = useAnswer(explain, [error, revision], TYPING_PAUSE);
  const { value: recorded } = useAnswer(() => engine().recordedError(), revision);
  return (
    <div className="stack">
      {recorded && (
        <p className="muted">
          Doctor has read the error that this session ends in: <span className="mono">{recorded}</span>
        </p>
      )}
      <TextArea
        title="Paste the error"
        className="mono"
        maxLength={LONGEST_ERROR}
        placeholder={`If ${about.abilities.agent} showed an error, paste it to find its cause`}
        value={error}
        onChange={setError}
      />
      {value && (
        <p className={value.code === 'repaired' ? 'callout good' : 'callout'} role="status">
          {value.verdict}
        </p>
      )}
      <Cards findings={value?.findings.slice(0, 1) ?? []} />
    </div>
  );
}

const FIX_ALL = { kind: 'fix-all' } as const;
const WITHOUT_PROBLEMS = {
  healthy: 'No problems found',
  'no-conversation': 'There is nothing to resume',
  'not-checked': 'Not checked',
};

export function DoctorTab() {
  const { revision, problems = 0 } = useSession();
  const { value: diagnosis } = useAnswer(() => engine().diagnosis(), [revision, problems]);
  const { run, done } = useOutcome();
  const [isFixing, setFixing] = useState(false);
  if (!diagnosis) return null;
  const { findings, total, fixable, isComplete, verdict } = diagnosis;

  async function fixAll(): Promise<void> {
    setFixing(true);
    try {
      if (await engine().fixAllDiscardsText()) return propose('Fix all', FIX_ALL);
      await run(FIX_ALL);
    } finally {
      setFixing(false);
    }
  }

  return (
    <div className="padded stack scrolls">
      <Headline action={{ label: 'Fix all', look: 'primary', isDisabled: fixable === 0 || isFixing, run: fixAll }}>
        <h2>{verdict === 'problems' ? `Found ${count(problems, 'problem')}` : WITHOUT_PROBLEMS[verdict]}</h2>
      </Headline>
      {done && (
        <Outcome label="What was fixed" done={done}>
          <BeforeAfter preview={done} />
        </Outcome>
      )}
      {!isComplete && (
        <p className="muted">
          The conversation is checked once these lines can be read. “Fix all” repairs the lines and then checks the
          conversation.
        </p>
      )}
      <Cards findings={findings} isFirstOpen />
      {total > findings.length && <p className="muted">And {total - findings.length} more.</p>}
      <hr />
      <PasteError />
      <div className="line">
        <CopyButton label="Copy report" text={() => engine().report()} />
        <small>For a bug report. It has no text from the conversation.</small>
      </div>
    </div>
  );
}
