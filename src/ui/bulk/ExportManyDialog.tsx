import { proxy } from 'comlink';
import { useEffect, useState } from 'react';
import { download } from '../../browser/download';
import { startWorker, type EngineWorker } from '../../browser/engine-worker';
import { canStore, storedValues } from '../../browser/storage';
import { isRefusal } from '../../core/common/sentences';
import { LARGEST_PROFILE, PROFILE_KINDS, SHARING_PROFILE, type Profile } from '../../core/secrets/profile';
import { count, formatNumber, listOf } from '../../core/text/words';
import type { ExportedSession, Verdict } from '../../workspace/bulk/export-sessions';
import type { BulkProgress } from '../../workspace/bulk/redact-sessions';
import type { ExportOptions } from '../../workspace/export/make-export';
import { Buttons } from '../common/actions';
import { Dialog } from '../common/Dialog';
import { Check, Checks, Choice, TextArea, toggled } from '../common/fields';
import { Alert, dotted, Entries, type Entry } from '../common/lists';
import { useAnswer } from '../common/use-worker';
import { showDialog } from '../state/app';
import { library } from '../state/library';
import { useDraft } from '../state/unsaved-work';
import { useOverrides } from '../usage/Prices';
import './bulk.css';

/** The same text as the profile's file. */
const stored = storedValues<string>('profile/v1/');
const KEY = 'saved';

async function savedProfile(): Promise<Profile> {
  const saved = await library().readProfile((await stored.get(KEY).catch(() => undefined)) ?? '');
  return isRefusal(saved) ? SHARING_PROFILE : saved;
}

/** The editor's lists have blank lines while they are typed. */
const withoutBlanks = ({ kinds, patterns, strings }: Profile): Profile => ({
  kinds,
  patterns: patterns.filter((line) => line.trim()),
  strings: strings.filter((line) => line.trim()),
});

interface Props {
  draft: Profile;
  onChange: (draft: Profile) => void;
  /** The workspace's word on the draft, once that has come. */
  about: { text: string; fault?: string; privacy?: string } | undefined;
  isUsable: boolean;
}

function ProfileEditor({ draft, onChange, about, isUsable }: Props) {
  const [news, setNews] = useState<{ text: string; isBad?: boolean }>();
  const { text: asFile = '', fault, privacy } = about ?? {};
  function change(part: Partial<Profile>): void {
    setNews(undefined);
    onChange({ ...draft, ...part });
  }

  async function load(input: HTMLInputElement): Promise<void> {
    const [file] = input.files!;
    if (!file) return;
    // Even in the widest characters, this much is over the limit.
    const loaded = await library().readProfile(await file.slice(0, 4 * LARGEST_PROFILE).text());
    input.value = '';
    if (!isRefusal(loaded)) onChange(loaded);
    setNews(isRefusal(loaded) ? { text: loaded.refused, isBad: true } : { text: `Loaded ${file.name}.` });
  }

  const tellOf = (storing: Promise<void>, text: string): Promise<void> =>
    storing.then(
      () => setNews({ text }),
      () => setNews({ text: 'The browser would not let Suture change what it stores.', isBad: true }),
    );

  const save = () => tellOf(stored.set(KEY, asFile), `Saved in this browser${privacy ? ', as plain text' : ''}.`);
  const forget = () => tellOf(stored.delete(KEY), 'This browser holds no profile now.');

  const actions = [
    canStore && { label: 'Save profile', isDisabled: !isUsable, run: save },
    canStore && { label: 'Forget profile', run: forget },
    {
      label: 'Download profile',
      isDisabled: !isUsable,
      run: () => download(new Blob([asFile]), 'suture-profile.json'),
    },
  ];

  const lines = (list: 'strings' | 'patterns', title: string, placeholder: string) => (
    <TextArea
      title={title}
      className="mono"
      rows={3}
      placeholder={placeholder}
      value={draft[list].join('\n')}
      onChange={(text) => change({ [list]: text.split('\n') })}
    />
  );

  return (
    <>
      <fieldset className="profile-kinds">
        <legend>What to take out</legend>
        <Checks options={PROFILE_KINDS} chosen={draft.kinds} onChange={(kinds) => change({ kinds })} />
      </fieldset>
      <div className="pair">
        {lines('strings', 'Your own strings, one per line', 'Acme Corp')}
        {lines('patterns', 'Regular expressions, one per line', String.raw`ACME-\d{6}`)}
      </div>
      {privacy && <p className="callout warn">{privacy}</p>}
      <div className="line">
        <Buttons actions={actions} />
      </div>
      <label className="field">
        Load a profile
        <input type="file" accept=".json" onChange={({ target }) => load(target)} />
      </label>
      <Alert tone="bad">{news?.isBad ? news.text : fault}</Alert>
      {news && !news.isBad && <p role="status">{news.text}</p>}
    </>
  );
}

const FORMATS = { jsonl: 'Session files', html: 'HTML', md: 'Markdown' };

/** The worst first. */
const VERDICTS: Record<Verdict, [label: string, tone: string]> = {
  found: ['Something remains', 'bad'],
  failed: ['Not exported', 'bad'],
  'could-not-tell': ['Not fully checked', 'warn'],
  clean: ['Clean', 'good'],
};

function entryOf({ path, entry, refused }: ExportedSession): Entry {
  const { replaced, mediaRemoved, found, notChecked, unread, verdict } = entry;
  const parts = [
    found.length > 0 && `Still holds: ${listOf(found)}`,
    notChecked.length > 0 && `The check cannot read: ${listOf(notChecked)}`,
    unread.length > 0 && `${count(unread.length, 'side file')} left out as unreadable`,
    `${count(replaced.length, 'value')} redacted`,
    mediaRemoved > 0 && `${count(mediaRemoved, 'image or document', 'images or documents')} removed`,
  ];
  return { path, note: refused ?? dotted(...parts), badge: VERDICTS[verdict] };
}

interface Run {
  /** Of its own, so that stopping a runaway pattern loses nothing. */
  worker: EngineWorker;
  progress?: BulkProgress;
  exported?: ExportedSession[];
}

type VerdictsProps = Required<Omit<Run, 'progress'>> & { title: string; onBack: () => void };

function Verdicts({ title, worker, exported, onBack }: VerdictsProps) {
  const [included, setIncluded] = useState<Verdict[]>(['clean']);
  const withVerdict = (verdict: Verdict) => exported.filter(({ entry }) => entry.verdict === verdict);
  const amount = included.flatMap(withVerdict).length;
  const include = (verdict: Verdict, words: string) =>
    withVerdict(verdict).length > 0 && (
      <Check isOn={included.includes(verdict)} onChange={() => setIncluded(toggled(included, verdict))}>
        Include {count(withVerdict(verdict).length, 'session')} {words}
      </Check>
    );
  const save = async (): Promise<void> =>
    download(
      await worker.part('bulk').zipOfExport(included),
      `redacted-sessions-${new Date().toISOString().slice(0, 10)}.zip`,
    );
  const main = { label: `Download ${count(amount, 'session')}`, isDisabled: amount === 0, run: save };
  const clean = withVerdict('clean').length;
  return (
    <Dialog title={title} buttons={[{ label: 'Back', run: onBack }]} main={main}>
      <p className={`callout ${clean === exported.length ? 'good' : 'warn'}`} role="status" aria-label="Export verdict">
        <strong>
          Clean: {formatNumber(clean)} of {count(exported.length, 'session')}.
        </strong>{' '}
        Clean means that no redacted value is left, and that the rules find no secret. The rules cannot know everything
        that is private. The zip has a manifest with each file’s verdict.
      </p>
      {include('could-not-tell', 'that could not be checked in full')}
      {include('found', 'in which something remains')}
      <Entries
        label="Verdicts"
        items={(Object.keys(VERDICTS) as Verdict[]).flatMap(withVerdict)}
        step={30}
        entryOf={entryOf}
      />
    </Dialog>
  );
}

function ExportManyDialog({ paths, saved }: { paths: string[]; saved: Profile }) {
  const [draft, setDraft] = useDraft('library', 'profile', saved);
  const [format, setFormat] = useState<keyof typeof FORMATS>('jsonl');
  const [hasSides, setSides] = useState(true);
  const [run, setRun] = useState<Run>();
  const [failure, setFailure] = useState<string>();
  const prices = useOverrides();
  const worker = run?.worker;
  useEffect(() => () => worker?.stop(), [worker]);
  const profile = withoutBlanks(draft);
  const { value: about, isCurrent } = useAnswer(() => library().aboutProfile(profile), profile);
  const isUsable = isCurrent && !about?.fault;
  const title = `Redact and export ${count(paths.length, 'session')}`;

  async function start(): Promise<void> {
    const started = startWorker();
    const update = (part: Partial<Run>): void => setRun((now) => (now?.worker === started ? { ...now, ...part } : now));
    const options: ExportOptions = {
      format: format === 'jsonl' && hasSides ? 'zip' : format,
      depth: 'tools',
      includesSubagents: hasSides,
      includesStoredOutputs: hasSides,
      includesImages: false,
      isForSharing: true,
      prices,
    };
    setFailure(undefined);
    setRun({ worker: started });
    const filesOf = proxy((path: string) => library().filesOf(path));
    const onProgress = proxy((progress: BulkProgress) => update({ progress }));
    const exporting = started.part('bulk').exportSessions(paths, filesOf, profile, options, onProgress);
    const outcome = await Promise.race([
      exporting.catch(({ message }: Error) => `That did not work: ${message}`),
      started.died.then(
        () => 'That needs more memory than there is. Select fewer sessions, or make a pattern narrower.',
      ),
    ]);
    if (typeof outcome !== 'string') return update({ exported: outcome });
    setRun(undefined);
    setFailure(outcome);
  }

  if (run?.exported)
    return <Verdicts title={title} worker={run.worker} exported={run.exported} onBack={() => setRun(undefined)} />;
  if (run) {
    const { step = 'finding', done = 0 } = run.progress ?? {};
    return (
      <Dialog key="running" title={title} buttons={[{ label: 'Stop', run: () => setRun(undefined) }]}>
        <p role="status">
          {step === 'finding' ? 'Searching' : 'Redacting and checking'} session {formatNumber(done + 1)} of{' '}
          {formatNumber(paths.length)}…
        </p>
        <progress aria-label="Exported" value={done + (step === 'finding' ? 0 : paths.length)} max={2 * paths.length} />
        {profile.patterns.length > 0 && (
          <p className="muted">
            If there is no progress, one of your patterns may be too slow. You can stop without losing anything.
          </p>
        )}
      </Dialog>
    );
  }
  return (
    <Dialog title={title} main={{ label: 'Redact and check', isDisabled: !isUsable, run: start }}>
      <p className="muted">
        A value that is found in one session is taken out of all of them, and gets the same placeholder in each. The
        files are read as they are on disk, and stay as they are.
      </p>
      <ProfileEditor draft={draft} onChange={setDraft} about={about} isUsable={isUsable} />
      <hr />
      <Choice label="Format" options={FORMATS} chosen={format} onChange={setFormat} />
      <Check isOn={hasSides} onChange={setSides}>
        With subagents and stored outputs
      </Check>
      <Alert tone="bad">{failure}</Alert>
    </Dialog>
  );
}

export const showExportMany = async (paths: string[]): Promise<void> =>
  showDialog(<ExportManyDialog paths={paths} saved={await savedProfile()} />);
