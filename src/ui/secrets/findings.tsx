import { proxy } from 'comlink';
import { useEffect, useState, type SyntheticEvent } from 'react';
import { create } from 'zustand';
import { inOwnWorker, type EngineWorker } from '../../browser/engine-worker';
import { isRefusal, type Refusal } from '../../core/common/sentences';
import type { CopyPlace, Finding } from '../../core/secrets/count-copies';
import type { Secret } from '../../core/secrets/match/secret';
import { count, formatNumber, head, listOf } from '../../core/text/words';
import { Link } from '../common/actions';
import { Check, Input, toggled } from '../common/fields';
import { Alert, Excerpt, SomeOf } from '../common/lists';
import { useAnswer } from '../common/use-worker';
import { engine, useApp, useSession } from '../state/app';
import { goTo } from '../state/change';

/** Runs a pattern on a copy of the session in a worker of its own, so that stopping a runaway one loses nothing. */
function matchPattern(source: string, signal: AbortSignal): Promise<string[] | { refused: string } | undefined> {
  async function match(worker: EngineWorker): Promise<string[] | Refusal> {
    const pattern = new RegExp(source, 'gm');
    const files = await engine().currentFiles();
    const [main, ...sides] = files.map(({ path, content }) => ({ path, source: new File([content], path) }));
    const copy = worker.part('session');
    const opened = await copy.open(
      main!.source,
      sides,
      proxy(() => undefined),
    );
    return isRefusal(opened) ? opened : await copy.matchPattern(pattern);
  }
  return inOwnWorker(signal, match).catch(({ message }: Error) => ({ refused: message }));
}

/** The box for the user's own text. */
interface Typed {
  text: string;
  isPattern: boolean;
  /** Stops the pattern that is being matched. */
  matching?: AbortController;
  outcome?: 'added' | { refused: string };
}

/** The user's choices in the Secrets tab and in Share. They are held in memory only, and go with the session. */
interface Choices {
  /** What stays in the user's own session, and what stays in a shared copy. Keeping a value for oneself shares nothing. */
  unticked: ReadonlySet<string>;
  kept: ReadonlySet<string>;
  own: Secret[];
  typed: Typed;
  includesIdentity: boolean;
  removedMedia: ReadonlySet<string>;
  keepsThinking: boolean;
}

const FRESH: Choices = {
  unticked: new Set(),
  kept: new Set(),
  own: [],
  typed: { text: '', isPattern: false },
  includesIdentity: false,
  removedMedia: new Set(),
  keepsThinking: false,
};

export const useChoices = create<Choices>(() => FRESH);

useApp.subscribe((now, before) => {
  if (now.opened !== before.opened) useChoices.setState(FRESH);
});

const setTyped = (change: Partial<Typed>): void =>
  useChoices.setState(({ typed }) => ({ typed: { ...typed, ...change } }));

/** Adds what stands in the box, so that going on never ignores it. Gives false if a pattern was refused or stopped. */
export async function addTyped(): Promise<boolean> {
  const { text, isPattern } = useChoices.getState().typed;
  if (text.trim() === '') return true;
  const matching = isPattern ? new AbortController() : undefined;
  setTyped({ matching, outcome: undefined });
  const values = matching ? await matchPattern(text, matching.signal) : [text];
  if (!Array.isArray(values)) {
    setTyped({ matching: undefined, outcome: values });
    return false;
  }
  const added = await engine().ownValues(values);
  useChoices.setState(({ own }) => ({ own: [...added, ...own] }));
  // The user may have typed on meanwhile.
  setTyped({ matching: undefined, outcome: 'added', ...(useChoices.getState().typed.text === text && { text: '' }) });
  return true;
}

export const toggle = (list: 'unticked' | 'kept' | 'removedMedia', item: string): void =>
  useChoices.setState((choices) => ({ [list]: new Set(toggled([...choices[list]], item)) }));

function add(event: SyntheticEvent): void {
  event.preventDefault();
  void addTyped();
}

export function AddOwn({ isLastMissing }: { isLastMissing: boolean }) {
  const { text, isPattern, matching, outcome } = useChoices(({ typed }) => typed);
  useEffect(() => () => matching?.abort(), [matching]);
  const complaint = outcome === 'added' ? isLastMissing && 'That text is nowhere in this session.' : outcome?.refused;
  return (
    <form className="stack" onSubmit={add}>
      <div className="beside">
        <Input
          className="mono grows"
          label="Your own text or pattern"
          placeholder={isPattern ? 'ACME-\\d{6}' : 'Your own text to redact'}
          value={text}
          onChange={(typed) => setTyped({ text: typed })}
        />
        {matching ? (
          <button key="stop" type="button" onClick={() => matching.abort()}>
            Stop
          </button>
        ) : (
          <button disabled={text.trim() === ''}>Add</button>
        )}
      </div>
      {matching && <progress aria-label="Matching the pattern" />}
      <Alert>{complaint}</Alert>
      <Check
        isOn={isPattern}
        onChange={(isOn) => setTyped({ isPattern: isOn })}
        hint={isPattern && 'If the pattern has groups, only the first group is redacted.'}
      >
        It is a regular expression
      </Check>
    </form>
  );
}

const LONGEST_SHOWN = 400;

function GoTo({ copy: { place, isHidden } }: { copy: CopyPlace }) {
  if (isHidden && place.file !== '' && !place.file.endsWith('.jsonl')) return null;
  return (
    <button className="quiet" onClick={() => goTo(place)}>
      Go to
    </button>
  );
}

function Places({ finding, shown }: { finding: Finding; shown: string | undefined }) {
  const { value: places } = useAnswer(() => engine().placesOf(finding.value), finding);
  if (!places) return <progress aria-label="Finding each place" />;
  const unlisted = places.reduce((left, { copies }) => left - copies, finding.copies);
  return (
    <>
      <SomeOf label="Places" items={places}>
        {(copy, index) => (
          <li key={index} className="beside">
            <div className="grows">
              <p className="mono">
                <Excerpt snippet={{ ...copy.context, match: shown ?? copy.context.match }} />
              </p>
              {copy.hiddenIn && (
                <small>
                  {count(copy.copies, 'copy', 'copies')} in {copy.hiddenIn}
                </small>
              )}
            </div>
            <GoTo copy={copy} />
          </li>
        )}
      </SomeOf>
      {unlisted > 0 && <small>And {count(unlisted, 'copy', 'copies')} more.</small>}
    </>
  );
}

/** `list` holds the values that are unticked. */
export function FindingRow({ finding, list }: { finding: Finding; list: 'unticked' | 'kept' }) {
  const { kind, value, origin, isCommonWord, copies, hiddenCopies, hiddenIn, first } = finding;
  // Names and doubtful values cannot be judged unseen.
  const [isRevealed, setRevealed] = useState(origin === 'identity' || finding.isDoubtful === true);
  const [isListed, setListed] = useState(false);
  const isTicked = useChoices((choices) => !choices[list].has(value));
  const short = value.length > LONGEST_SHOWN ? `${head(value, LONGEST_SHOWN)}…` : value;
  const shown = isRevealed ? short : undefined;
  return (
    <li className="card finding warn">
      <div className="beside">
        <Check isOn={isTicked} onChange={() => toggle(list, value)}>
          <strong>{kind}</strong>
        </Check>
        <button className="quiet push" onClick={() => setRevealed(!isRevealed)}>
          {isRevealed ? 'Hide' : 'Reveal'}
        </button>
        <GoTo copy={first} />
      </div>
      <p className="mono">
        <Excerpt snippet={{ ...first.context, match: shown ?? first.context.match }} />
      </p>
      <small>
        {count(copies, 'copy', 'copies')}
        {hiddenCopies > 0 &&
          `, ${hiddenCopies < copies ? `including ${formatNumber(hiddenCopies)}` : 'only'} in ${listOf(hiddenIn)}`}
        . {isCommonWord && 'This is an everyday word, so it is replaced only where it is used in this way.  '}
        {copies > 1 && (
          <Link aria-expanded={isListed} onClick={() => setListed(!isListed)}>
            {isListed ? 'Hide places' : 'Show each place'}
          </Link>
        )}
      </small>
      {isListed && <Places finding={finding} shown={shown} />}
    </li>
  );
}

export function MissingSideFiles() {
  const { value: missing = [] } = useAnswer(() => engine().missingSideFiles(), useSession().revision);
  if (missing.length === 0) return null;
  return (
    <p className="callout warn">
      This session refers to {count(missing.length, 'side file')} (subagents or stored outputs) that you did not open,
      such as {missing[0]}. Drop the session together with the folder of the same name to scan and share those too.
    </p>
  );
}

/** There are no `findings` while the scan runs. */
export const describeFindings = (findings: readonly Finding[] | undefined): string =>
  !findings ? 'Scanning…' : findings.length > 0 ? `Found ${count(findings.length, 'value')}` : 'No secrets found';

export const IdentityCheck = (props: { isOn: boolean; onChange: (isOn: boolean) => void }) => (
  <Check
    {...props}
    hint="This includes email addresses, account handles, phone, card and bank numbers, IP addresses and machine ids."
  >
    Also remove names, paths and hosts
  </Check>
);
