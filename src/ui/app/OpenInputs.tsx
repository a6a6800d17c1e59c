import { createRef, useEffect, useState, type ChangeEvent } from 'react';
import { filesUnder, readDrop, type Dropped } from '../../platform/drop';
import { canUseHandles, fromEntries, fromFiles, fromHandle } from '../../platform/history-folder';
import { hasPickers, pickFiles, unlessDismissed } from '../../platform/pickers';
import { loose } from '../../platform/session-files';
import { openLibrary } from '../library/open-library';
import { openGiven } from './open';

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

/** The browser never answers for a folder that it will not give a handle to. */
const HANDLE_WAIT = 3000;

async function openDropped({ files, folders, folderHandles }: Dropped): Promise<void> {
  if (files.length > 0 || folders.length === 0) {
    const inFolders = await Promise.all(folders.map((folder) => filesUnder(folder)));
    return openGiven([...loose(files), ...inFolders.flat()]);
  }
  const tooLate = new Promise<null>((resolve) => setTimeout(resolve, HANDLE_WAIT, null));
  const handle = canUseHandles && folders.length === 1 ? await Promise.race([folderHandles[0], tooLate]) : null;
  await openLibrary(
    await (handle?.kind === 'directory' ? fromHandle(handle as FileSystemDirectoryHandle) : fromEntries(folders)),
  );
}

/** Takes the files from an input, and empties it so that choosing the same ones again counts as a change. */
function take({ target }: ChangeEvent<HTMLInputElement>): File[] {
  const files = [...(target.files ?? [])];
  target.value = '';
  return files;
}

/** The ways in that are always there: the two inputs, and dropping anywhere on the page. */
export function OpenInputs() {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const on = (type: 'dragover' | 'dragleave' | 'drop', handle: (event: DragEvent) => void): void =>
      addEventListener(
        type,
        (event) => event.dataTransfer?.types.includes('Files') && (event.preventDefault(), handle(event)),
        listening,
      );
    on('dragover', () => setOver(true));
    on('dragleave', ({ relatedTarget }) => setOver(relatedTarget !== null));
    on('drop', ({ dataTransfer }) => {
      setOver(false);
      void openDropped(readDrop(dataTransfer!));
    });
    return () => listening.abort();
  }, []);

  return (
    <>
      <input
        ref={sessionInput}
        className="unseen"
        tabIndex={-1}
        type="file"
        multiple
        aria-label="Open session"
        onChange={(event) => openGiven(loose(take(event)))}
      />
      <input
        ref={folderInput}
        className="unseen"
        tabIndex={-1}
        type="file"
        {...{ webkitdirectory: '' }}
        aria-label="Open folder"
        onChange={(event) => openLibrary(fromFiles(loose(take(event))))}
      />
      {isOver && <div className="drop-veil">Drop to open</div>}
    </>
  );
}
