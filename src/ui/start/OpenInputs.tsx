import { createRef, type ChangeEvent } from 'react';
import { create } from 'zustand';
import { filesUnder, foldersOf, readDrop, type Dropped, type GivenFile } from '../../browser/drop';
import { canUseHandles, fromDropped, fromFiles, fromHandle } from '../../browser/history-folder';
import { hasPickers, pickFiles, unlessDismissed } from '../../browser/pickers';
import { loose } from '../../browser/session-files';
import { notify } from '../state/app';
import { openGiven } from '../state/open';
import { openLibrary } from '../state/open-library';

const sessionInput = createRef<HTMLInputElement>();
const folderInput = createRef<HTMLInputElement>();

export async function chooseSession(): Promise<void> {
  if (hasPickers) await openGiven(loose(await pickFiles()));
  else sessionInput.current?.click();
}

export async function chooseFolder(): Promise<void> {
  if (!canUseHandles) return folderInput.current?.click();
  const handle = await unlessDismissed(showDirectoryPicker({ id: 'sessions', mode: 'read' }));
  if (handle) await openLibrary(await fromHandle(handle));
}

async function openDropped(dropped: Dropped): Promise<void> {
  const { files } = dropped;
  const folders = await foldersOf(dropped);
  if (files.length === 0 && folders.length > 0) return openLibrary(await fromDropped(folders));
  const inFolders = await Promise.all(folders.map((folder) => filesUnder(folder)));
  return openGiven([...loose(files), ...inFolders.flat()]);
}

function tellDropFailed(error: unknown): void {
  if (!(error instanceof DOMException)) throw error;
  notify('The browser did not let Suture read that folder.', {
    topic: 'open',
    tone: 'bad',
    actions: [{ label: 'Choose it instead', run: () => folderInput.current?.click() }],
  });
}

/** Takes the files from an input, and empties it so that choosing the same ones again counts as a change. */
function take({ target }: ChangeEvent<HTMLInputElement>): GivenFile[] {
  const files = loose([...(target.files ?? [])]);
  target.value = '';
  return files;
}

const useIsOver = create(() => false);

const onDrag = (type: 'dragover' | 'dragleave' | 'drop', handle: (event: DragEvent) => void): void =>
  addEventListener(
    type,
    (event) => event.dataTransfer?.types.includes('Files') && (event.preventDefault(), handle(event)),
  );
onDrag('dragover', () => useIsOver.setState(true));
onDrag('dragleave', ({ relatedTarget }) => useIsOver.setState(relatedTarget !== null));
onDrag('drop', ({ dataTransfer }) => {
  useIsOver.setState(false);
  void openDropped(readDrop(dataTransfer!)).catch(tellDropFailed);
});

const UNSEEN = { type: 'file', className: 'unseen', tabIndex: -1, multiple: true };

/** The ways in that are always there: the two inputs, and dropping anywhere on the page. */
export function OpenInputs() {
  const isOver = useIsOver();
  return (
    <>
      <input ref={sessionInput} {...UNSEEN} aria-label="Open session" onChange={(event) => openGiven(take(event))} />
      <input
        ref={folderInput}
        {...UNSEEN}
        {...{ webkitdirectory: '' }}
        aria-label="Open folder"
        onChange={(event) => openLibrary(fromFiles(take(event)))}
      />
      {isOver && <div className="drop-veil">Drop to open</div>}
    </>
  );
}
