import { useState, type ComponentProps } from 'react';
import { download } from '../../browser/download';
import { isRefusal, type Refusal } from '../../core/common/sentences';
import type { Target } from '../../core/conversation/places';
import { DEFAULT_BUDGET } from '../../core/reports/brief/wording';
import { FORGOTTEN, unreadIn, unredactedIn, type ExportCheck } from '../../core/secrets/verdict';
import { count } from '../../core/text/words';
import type { TurnChoices } from '../../workspace/tools/brief';
import type { TypedPlace } from '../../workspace/tools/typed-text';
import { Link } from '../common/actions';
import { CopyButton } from '../common/Copy';
import { Dialog, TabLink, WaitingDialog } from '../common/Dialog';
import { Input, Select, TextArea } from '../common/fields';
import { Alert } from '../common/lists';
import { useAnswer } from '../common/use-worker';
import { TONES } from '../download/unredacted';
import { PreviewDialog } from '../preview/PreviewDialog';
import { engine, showDialog, useSession } from '../state/app';
import { useTyped } from '../state/unsaved-work';

/** Milliseconds of quiet before a text is previewed. */
const TYPING_PAUSE = 150;

/** Text for a model to read. It is `readOnly` while a draft is on its way, which would arrive in the midst of typing. */
const TextBox = (props: ComponentProps<typeof TextArea>) => (
  <TextArea className="for-model" label="Text" data-autofocus {...props} />
);

function NoteDialog({ after, madeAt, place }: { after: number; madeAt: number | undefined; place: TypedPlace }) {
  const { typed = '', type, release } = useTyped(place);
  const command = typed.trim() === '' ? undefined : ({ kind: 'note', after, text: typed } as const);
  return (
    <PreviewDialog title="Add a note" command={command} madeAt={madeAt} delay={TYPING_PAUSE} onApplied={release}>
      <p className="muted">When the session resumes, the model reads your note after this row.</p>
      <TextBox
        value={typed}
        onChange={(text) => type(text || undefined)}
        placeholder="That approach was wrong: the API is v2."
      />
    </PreviewDialog>
  );
}

export async function showNote(after: number, madeAt?: number): Promise<void> {
  const place = await engine().typedIn({ kind: 'note', after });
  showDialog(<NoteDialog after={after} madeAt={madeAt} place={place} />);
}

const TITLE = 'Replace turns with a summary';

type Opening = TurnChoices & { place: TypedPlace };

/** A summary that was begun for any of the chosen turns comes back, with the turns that it was for. */
async function openingFor(selection: Target[]): Promise<Opening | Refusal> {
  const choices = await engine().turnsToSummarise(selection);
  if (isRefusal(choices)) return choices;
  const at = (line: number): number => choices.turns.findIndex((turn) => turn.line === line);
  const begun = (await engine().typedTexts())
    .flatMap(({ box }) => (box?.kind === 'summary' && at(box.first) >= 0 ? box : []))
    .find(({ first, last }) => at(first) <= at(choices.last) && at(last) >= at(choices.first));
  const { first, last } = begun ?? choices;
  return { ...choices, first, last, place: await engine().typedIn({ kind: 'summary', first, last }) };
}

function Summary({ choices, madeAt }: { choices: Opening; madeAt: number }) {
  const [ends, setEnds] = useState({ first: choices.first, last: choices.last });
  const { typed, type, release, moveTo } = useTyped(choices.place);
  const { value: draft, isCurrent } = useAnswer(
    () => engine().draftSummary(ends.first, ends.last),
    [ends, useSession().revision],
  );
  const text = typed ?? draft ?? '';
  const isReady = typed !== undefined || (isCurrent && draft !== undefined);
  const placeOf = (line: number): number => choices.turns.findIndex((turn) => turn.line === line);
  function choose(end: keyof typeof ends, line: number): void {
    const wanted = { ...ends, [end]: line };
    const next = placeOf(wanted.first) > placeOf(wanted.last) ? { first: line, last: line } : wanted;
    setEnds(next);
    void moveTo({ kind: 'summary', ...next });
  }
  const turns = choices.turns.map(({ line, gist }) => [line, gist] as const);
  return (
    <PreviewDialog
      title={TITLE}
      command={isReady ? { kind: 'summarise', ...ends, text } : undefined}
      madeAt={madeAt}
      delay={TYPING_PAUSE}
      onApplied={release}
    >
      <div className="pair">
        <Select title="First turn" options={turns} chosen={ends.first} onChange={(line) => choose('first', line)} />
        <Select title="Last turn" options={turns} chosen={ends.last} onChange={(line) => choose('last', line)} />
      </div>
      <TextBox
        value={text}
        onChange={type}
        placeholder={isReady ? undefined : 'Drafting…'}
        readOnly={(typed ?? draft) === undefined}
      />
      <small>
        {typed === undefined
          ? 'Suture drafted this from the transcript, without a model. Edit it as you like. The model gets this text instead of the turns.'
          : 'Your text stays if you choose other turns. '}
        {typed !== undefined && <Link onClick={() => type(undefined)}>Go back to the draft</Link>}
      </small>
    </PreviewDialog>
  );
}

export function SummaryDialog({ selection }: { selection: Target[] }) {
  const [madeAt] = useState(useSession().revision);
  const { value: choices, refused } = useAnswer(() => openingFor(selection), selection);
  if (choices) return <Summary choices={choices} madeAt={madeAt} />;
  return <WaitingDialog title={TITLE} says={refused ?? 'Finding the turns…'} />;
}

const NAME = 'hand-off.md';

const asFile = (text: string): Blob => new Blob([text], { type: 'text/markdown' });

function verdictOn(check: ExportCheck): [heading: string, words: string] {
  if (check.answer === 'clean') return ['Clean.', 'The scan finds no secret in this brief.'];
  if (check.answer === 'found')
    return ['Found.', `This brief holds ${unredactedIn(check)}. Take that out of the text, or redact the session.`];
  const why = check.unread.length > 0 ? `The check could not read ${unreadIn(check)}.` : FORGOTTEN;
  return ['This brief was not fully checked for secrets.', why];
}

function BriefDialog({ place }: { place: TypedPlace }) {
  const { revision } = useSession();
  const [budget, setBudget] = useState(String(DEFAULT_BUDGET));
  const { typed, type, release } = useTyped(place);
  const made = useAnswer(async () => await engine().brief(Number(budget)), [budget, revision], TYPING_PAUSE);
  const brief = made.value;
  const text = typed ?? brief?.text ?? '';
  const checked = useAnswer(() => engine().checkContent(asFile(text), NAME), [text, revision], TYPING_PAUSE);
  const check = checked.isCurrent && (made.isCurrent || typed !== undefined) ? checked.value : undefined;
  const [heading, words] = check ? verdictOn(check) : ['', 'Scanning this brief for secrets…'];
  const anyway = check?.answer === 'found' ? ' anyway' : ' brief';
  const footer = (
    <fieldset disabled={!check || text === ''}>
      <CopyButton text={text} label={`Copy${anyway}`} />
      <button className="primary" onClick={() => (download(asFile(text), NAME), release())}>
        Download{anyway}
      </button>
    </fieldset>
  );
  return (
    <Dialog title="Hand-off brief" footer={footer} isWide>
      <p className="muted">Paste this brief as the first prompt of a new session, in any agent.</p>
      <div className="line">
        <label>
          Token budget{' '}
          <Input type="number" min={0} step={500} value={budget} disabled={typed !== undefined} onChange={setBudget} />
        </label>
        {typed !== undefined && <Link onClick={() => type(undefined)}>Go back to the draft</Link>}
        {typed === undefined && brief && (
          <small>
            About {count(brief.tokens, 'token')}.{' '}
            {brief.leftOut.length > 0
              ? `This budget leaves out ${brief.leftOut.join('; ')}.`
              : 'A larger budget would add nothing. The brief’s last section lists what a brief always leaves out.'}
          </small>
        )}
      </div>
      <Alert>{made.refused}</Alert>
      {!made.refused && (
        <>
          <TextBox
            value={text}
            onChange={type}
            placeholder={brief ? undefined : 'Reading the session…'}
            readOnly={!brief && typed === undefined}
          />
          <div className={`callout ${check ? TONES[check.answer] : ''}`} role="status" aria-label="Secrets check">
            <strong>{heading}</strong> {words} {check?.answer === 'found' && <TabLink tab="Secrets" />}
          </div>
        </>
      )}
    </Dialog>
  );
}

export const showBrief = async (): Promise<void> =>
  showDialog(<BriefDialog place={await engine().typedIn({ kind: 'brief' })} />);
