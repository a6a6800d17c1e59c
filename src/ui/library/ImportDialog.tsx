import { useState } from 'react';
import type { SessionFiles } from '../../browser/session-files';
import { isRefusal, type Refusal } from '../../core/common/sentences';
import type { PathsToChange } from '../../core/formats/edits';
import { listOf } from '../../core/text/words';
import { Dialog } from '../common/Dialog';
import { optionsOf, Select, SessionInput } from '../common/fields';
import { useAttempt } from '../common/use-worker';
import { closeDialog } from '../state/app';
import { library, tell, useLibrary } from '../state/library';
import { openFromLibrary } from '../state/open-library';
import { projectsOf } from './arrange';

const PATHS = optionsOf({
  none: 'Leave them as they are',
  recorded: 'Record this project as its folder',
  all: 'Rewrite them in the conversation too',
});

const EFFECTS = {
  none: 'The file is copied byte for byte.',
  recorded: 'The session’s working folder is changed to this project’s folder.',
  all: 'Prompts, calls and results will name this project, and signed thinking after the first change is removed.',
};

export function ImportDialog({ into }: { into?: string }) {
  const { sessions, opened } = useLibrary();
  const filed = [...sessions.values()].filter(({ hasNoProjectFolder }) => !hasNoProjectFolder);
  const projects = projectsOf(filed, opened?.name ?? '');
  const [label, setLabel] = useState(into ?? projects[0]?.label ?? opened?.name ?? '');
  const [given, setGiven] = useState<SessionFiles>();
  const [paths, setPaths] = useState<PathsToChange | 'none'>('none');
  const neighbour = projects.find((project) => project.label === label)?.sessions[0];
  const { attempt, isBusy, refusal } = useAttempt();

  async function importFile({ file, sides }: SessionFiles): Promise<Refusal | void> {
    const to = neighbour?.project;
    const sideFiles = sides.map(({ path, source }) => ({ path, content: source.slice() }));
    const move = to && paths !== 'none' ? { to, paths } : undefined;
    const added = await library().importBeside(neighbour?.path, file, sideFiles, move);
    if (isRefusal(added)) return added;
    closeDialog();
    const name = added.path.split('/').at(-1);
    const news = `Imported ${file.name} into ${label}${name === file.name ? '' : `, under the new name ${name}`}.`;
    tell([news, ...added.notes.map(({ text }) => text)].join(' '), {
      actions: [{ label: 'Open it', run: () => openFromLibrary(added.path) }],
    });
  }

  const main = { label: 'Import', isDisabled: !given || isBusy, run: () => attempt(() => importFile(given!)) };
  const labels = projects.length > 0 ? projects.map((project) => project.label) : [label];
  return (
    <Dialog title="Import a session" main={main}>
      <SessionInput title="Session file, and any side files" onChange={setGiven} />
      {!!given?.others.length && (
        <p className="callout warn">One session is imported at a time, so this leaves out {listOf(given.others)}.</p>
      )}
      <Select title="Into the project" options={labels.map((one) => [one, one])} chosen={label} onChange={setLabel} />
      {neighbour?.project && <Select title="Paths in the session" options={PATHS} chosen={paths} onChange={setPaths} />}
      <p className="muted">
        {EFFECTS[neighbour?.project ? paths : 'none']} Nothing is overwritten: if the file’s name is taken, or is not a
        session id, the session gets a new id.
      </p>
      {refusal}
    </Dialog>
  );
}
