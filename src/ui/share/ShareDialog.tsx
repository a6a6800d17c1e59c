import { useEffect, useState } from 'react';
import type { Target } from '../../core/conversation/places';
import { count } from '../../core/text/words';
import type { ExportFormat, ExportOptions } from '../../workspace/export/make-export';
import { Dialog } from '../common/Dialog';
import { Choice } from '../common/fields';
import { useAnswer } from '../common/use-worker';
import { DoctorVerdict, ExportButton, SideFilesLeftOut, useSessionFormats } from '../download/DownloadDialog';
import { addTyped, useChoices } from '../secrets/findings';
import { closeDialog, engine, showDialog, useApp, useSession } from '../state/app';
import { useOverrides } from '../usage/Prices';
import { DocumentChoices, FoundStep, LeftOut, Verdict } from './steps';
import './share.css';

const TYPING_PAUSE = 200;

/** The page's policy forbids a style element in the frame, so the export's style is adopted from here. */
function dress(frame: HTMLIFrameElement, style: string): void {
  const inner = frame.contentWindow as Window & typeof globalThis;
  const sheet = new inner.CSSStyleSheet();
  sheet.replaceSync(style);
  inner.document.adoptedStyleSheets = [sheet];
  // A link would load another page into the frame.
  inner.document.addEventListener('click', (event) => {
    const href = (event.target as Element).closest('a')?.getAttribute('href');
    if (!href) return;
    event.preventDefault();
    if (href.startsWith('#')) inner.document.getElementById(href.slice(1))?.scrollIntoView();
  });
  inner.document.addEventListener('keydown', ({ key }) => key === 'Escape' && closeDialog());
}

/** The HTML export itself, in a frame that can run no script. */
function Preview({ options }: { options: ExportOptions }) {
  const { format: _, ...contents } = options;
  const { value: preview, isCurrent } = useAnswer(
    () => engine().previewExport(contents),
    [contents, useSession().revision],
    TYPING_PAUSE,
  );
  if (!preview) return <progress aria-label="Making the preview" />;
  return (
    <>
      <iframe
        className="share-preview box"
        title="Preview"
        aria-busy={!isCurrent}
        sandbox="allow-same-origin"
        srcDoc={`<!doctype html><html lang="en"><title>Preview</title>${preview.html}`}
        onLoad={({ currentTarget }) => dress(currentTarget, preview.style)}
      />
      {!preview.isWhole && <small>The preview shows only the start. The export has the rest too.</small>}
    </>
  );
}

const STEPS = ['What is removed', 'What a reader sees', 'Check and download'] as const;
type Step = (typeof STEPS)[number];

/** Only the conversation leaves, and nothing that the check cannot read, until the user asks for more. */
const SAFE: ExportOptions = {
  format: 'html',
  depth: 'tools',
  includesSubagents: false,
  includesStoredOutputs: false,
  includesImages: false,
  isForSharing: true,
};

const DOCUMENTS = { html: 'HTML page', md: 'Markdown', github: 'GitHub comment' };

const ABOUT_FORMATS: Record<ExportFormat, string> = {
  html: 'One file with no script, to publish or to send.',
  md: 'One file, with every call written out.',
  github: 'Calls are folded, and what does not fit one comment is cut.',
  jsonl: 'A file that resumes. It holds the whole session, not only what the preview showed.',
  zip: 'A file that resumes, with its subagents and stored outputs. It holds more than the preview showed.',
};

/** Each step starts at its top, for the keyboard and for a screen reader. */
const focus = (element: HTMLElement | null): void => element?.focus();

function ShareDialog({ selection }: { selection: Target[] | undefined }) {
  const { revision, about } = useSession();
  const { own, kept, typed } = useChoices();
  const [step, setStep] = useState<Step>('What is removed');
  const [keepsIdentity, setKeepsIdentity] = useState(false);
  const [chosen, setChosen] = useState<ExportOptions>(
    selection ? { ...SAFE, format: 'md', depth: 'thinking', selection } : SAFE,
  );
  const change = (changed: Partial<ExportOptions>): void => setChosen((now) => ({ ...now, ...changed }));
  const options = { ...chosen, prices: useOverrides(), redacts: { own, kept: [...kept], keepsIdentity } };
  const sessionFormats = useSessionFormats();

  const wanted = { own, includesDoubtful: true, includesIdentity: !keepsIdentity };
  const scan = useAnswer(() => engine().scan(wanted), [wanted, revision]);
  const findings = scan.isCurrent ? scan.value?.findings : undefined;
  const isLast = step === 'Check and download';
  const checked = useAnswer(() => (isLast ? engine().checkExport(options) : undefined), [options, revision, isLast]);
  const report = checked.isCurrent ? checked.value : undefined;
  const index = STEPS.indexOf(step);
  // "Go to" on a finding shows a row behind the dialog.
  useEffect(() => useApp.subscribe((now, before) => now.jump && now.jump !== before.jump && closeDialog()), []);

  const next = async () => (await addTyped()) && setStep(STEPS[index + 1]!);
  const main = isLast ? undefined : { label: 'Continue', isDisabled: !findings || !!typed.matching, run: next };
  const isFound = report?.answer === 'found';
  const [plain, anyway] =
    options.format === 'github' ? ['Copy for GitHub', 'Copy anyway'] : ['Download copy', 'Download anyway'];
  const back = index > 0 && { label: 'Back', run: () => setStep(STEPS[index - 1]!) };
  const footer = isLast && (
    <ExportButton options={options} label={isFound ? anyway : plain} isPrimary={!isFound} isDisabled={!report} />
  );
  const isDocument = options.format in DOCUMENTS;
  const keptOnRequest = {
    identity: keepsIdentity,
    images: options.includesImages && options.format !== 'md' && options.format !== 'github',
    values: findings?.filter(({ value }) => kept.has(value)).length,
  };
  return (
    <Dialog
      title={`Share ${selection ? count(selection.length, 'row') : 'this session'}`}
      buttons={[back]}
      footer={footer}
      main={main}
      isWide={step === 'What a reader sees'}
    >
      <ol key={step} className="share-steps small muted" aria-label="Steps" tabIndex={-1} ref={focus}>
        {STEPS.map((name) => (
          <li key={name} aria-current={name === step ? 'step' : undefined}>
            {name}
          </li>
        ))}
      </ol>
      {step === 'What is removed' && (
        <FoundStep findings={findings} keepsIdentity={keepsIdentity} onKeepIdentity={setKeepsIdentity} />
      )}
      {step === 'What a reader sees' && <DocumentChoices options={options} change={change} />}
      {step === 'What a reader sees' && <Preview options={options} />}
      {isLast && (
        <>
          <Choice
            label="Format"
            options={{ ...DOCUMENTS, ...(!selection && sessionFormats) }}
            chosen={options.format}
            onChange={(format) => change({ format })}
          />
          <p className="muted">
            {ABOUT_FORMATS[options.format]} {!isDocument && about.abilities.leftOutForSharing}
          </p>
          {!isDocument && <DoctorVerdict />}
          <Verdict
            options={options}
            change={change}
            report={report}
            kept={keptOnRequest}
            onBack={() => setStep('What is removed')}
          />
          {isDocument ? <LeftOut report={report} /> : <SideFilesLeftOut options={options} />}
          {findings?.some(({ group }) => group === 'secret') && (
            <p>
              <strong>Rotate what leaked.</strong> The secrets were sent to the API, and your own file still holds them.
            </p>
          )}
        </>
      )}
    </Dialog>
  );
}

/** With a `selection`, only those rows are shared, as a document. */
export function showShare(selection?: Target[]): void {
  // The Secrets tab scans too, and one scan cancels another.
  if (useApp.getState().tab === 'Secrets') useApp.setState({ tab: 'Doctor' });
  showDialog(<ShareDialog selection={selection} />);
}
