import { proxy } from 'comlink';
import { useState } from 'react';
import type { Finding } from '../../core/secrets/count-copies';
import type { MediaItem } from '../../core/secrets/gallery';
import { count, formatBytes } from '../../core/text/words';
import { Headline, Link } from '../common/actions';
import { Check } from '../common/fields';
import { SomeOf } from '../common/lists';
import { Picture, showPicture } from '../common/places';
import { useAnswer } from '../common/use-worker';
import { Outcome, useOutcome } from '../preview/PreviewDialog';
import { engine, useSession } from '../state/app';
import { apply } from '../state/change';
import {
  AddOwn,
  addTyped,
  describeFindings,
  FindingRow,
  IdentityCheck,
  MissingSideFiles,
  toggle,
  useChoices,
} from './findings';

function Item({ mediaItem: { id, media, file, line } }: { mediaItem: MediaItem }) {
  const isRemoved = useChoices(({ removedMedia }) => removedMedia.has(id));
  const place = { file, line, path: media.path };
  const label = `${media.kind === 'image' ? 'Image' : 'Document'}, ${formatBytes(media.base64Length * 0.75)}`;
  return (
    <li>
      {media.kind === 'image' && media.actualType ? (
        <button className="quiet" aria-label={`Enlarge: ${label}`} onClick={() => showPicture(place, label)}>
          <Picture place={place} alt="" isThumbnail />
        </button>
      ) : (
        <span className="chip">{label}</span>
      )}
      <Check isOn={isRemoved} onChange={() => toggle('removedMedia', id)}>
        Remove
      </Check>
    </li>
  );
}

function Gallery({ mediaItems }: { mediaItems: readonly MediaItem[] }) {
  if (mediaItems.length === 0) return null;
  const tickAll = () => useChoices.setState({ removedMedia: new Set(mediaItems.map(({ id }) => id)) });
  return (
    <>
      {' '}
      <hr />
      <Headline action={{ label: 'Tick all', run: tickAll }}>
        <h3>Images and documents</h3>
      </Headline>
      <small>Suture cannot check these for secrets. Tick the ones to remove when you redact.</small>
      <SomeOf label="Images and documents" className="gallery" items={mediaItems} step={12}>
        {(mediaItem) => <Item key={mediaItem.id} mediaItem={mediaItem} />}
      </SomeOf>
    </>
  );
}

/** After a redaction, what the independent check still sees of the redacted values. */
function CopiesLeft() {
  const { revision, isRedacted } = useSession();
  const { value: check, isCurrent } = useAnswer(
    async () => (isRedacted ? engine().checkExport({ format: 'zip' }) : undefined),
    [revision, isRedacted],
  );
  const copies = check?.found.filter(({ isInName }) => !isInName).map(({ text }) => text) ?? [];
  if (!isCurrent || copies.length === 0) return null;
  return (
    <p className="callout bad" role="alert">
      A second search still finds {count(copies.length, 'copy', 'copies')} of what you redacted.{' '}
      <Link onClick={() => apply({ kind: 'redact', secrets: [], copies })}>Remove the copies</Link>
    </p>
  );
}

export function SecretsTab() {
  const { revision } = useSession();
  const { own, includesIdentity, unticked, removedMedia, keepsThinking, typed } = useChoices();

  const [isRedacting, setRedacting] = useState(false);
  const { run, done, command } = useOutcome();
  const hasLeak = command?.kind === 'redact' && command.secrets.some(({ origin }) => origin !== 'identity');
  const wanted = { own, includesIdentity };
  const { value, isCurrent, progress } = useAnswer(
    ({ onProgress }) => engine().scan(wanted, proxy(onProgress)),
    [wanted, revision],
  );
  const { findings = [], mediaItems = [] } = value ?? {};
  const tickedOf = (all: Finding[]): Finding[] => all.filter((finding) => !unticked.has(finding.value));
  const ticked = tickedOf(findings);
  const hasTyped = typed.text.trim() !== '';
  const removed = mediaItems.map(({ id }) => id).filter((id) => removedMedia.has(id));
  const isBusy = !isCurrent || isRedacting || typed.matching !== undefined;

  async function redact(): Promise<void> {
    if (!(await addTyped())) return;
    setRedacting(true);
    const added = hasTyped ? await engine().findingsOf(useChoices.getState().own) : [];
    const secrets = [
      ...tickedOf(added),
      ...ticked.filter((finding) => !added.some((own) => own.value === finding.value)),
    ];
    await run({ kind: 'redact', secrets, mediaItems: removed, keepsThinking }).finally(() => setRedacting(false));
  }

  const label = ticked.length === findings.length ? 'Redact all' : 'Redact ticked';
  const isDisabled = isBusy || (ticked.length + removed.length === 0 && !hasTyped);
  return (
    <div className="padded stack scrolls">
      <Headline action={{ label, look: 'primary', isDisabled, run: redact }}>
        <h2 aria-live="polite">{isRedacting ? 'Redacting…' : describeFindings(isCurrent ? findings : undefined)}</h2>
      </Headline>
      {isBusy && <progress aria-label="Scanning" value={isRedacting ? undefined : progress} />}
      {done && (
        <Outcome label="What was redacted" done={done}>
          {hasLeak && (
            <p>
              <strong>Rotate what leaked.</strong> Each secret was sent to the API, and is still in the original file.
            </p>
          )}
        </Outcome>
      )}
      <CopiesLeft />
      <MissingSideFiles />
      <SomeOf label="Findings" className="cards" items={findings} step={25}>
        {(finding) => <FindingRow key={finding.value} finding={finding} list="unticked" />}
      </SomeOf>
      <small>
        This tab changes your own session, so it lists only values that are certainly secrets. To make a copy for
        others, press Share, which also removes values that might be secrets.
      </small>
      <hr />
      <AddOwn isLastMissing={isCurrent && !findings.some((finding) => finding.value === own[0]?.value)} />
      <IdentityCheck isOn={includesIdentity} onChange={(isOn) => useChoices.setState({ includesIdentity: isOn })} />
      <Check
        isOn={!keepsThinking}
        onChange={(isOn) => useChoices.setState({ keepsThinking: !isOn })}
        hint="Thinking can hide a secret, and the API refuses thinking once earlier text has changed."
      >
        Also remove the thinking after the first redacted value
      </Check>
      <Gallery mediaItems={mediaItems} />
    </div>
  );
}
