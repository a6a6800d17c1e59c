import { useState } from 'react';
import { sessionIdOf } from '../../core/common/paths';
import { isRefusal, type Refusal } from '../../core/common/sentences';
import type { TypedPlace } from '../../workspace/tools/typed-text';
import { Dialog } from '../common/Dialog';
import { Input } from '../common/fields';
import { useAttempt } from '../common/use-worker';
import { saveInPlace } from '../save/SaveDialog';
import { closeDialog, engine, showDialog, useSession } from '../state/app';
import { apply, undo } from '../state/change';
import { canSaveBeside } from '../state/library';
import { useTyped } from '../state/unsaved-work';

function RenameDialog({ place }: { place: TypedPlace }) {
  const { name, about, changedLines } = useSession();
  const { typed, type, release } = useTyped(place);
  const title = typed ?? about.title;
  // With other changes waiting, a save would write those too, and that is for Save in place to show.
  const [savesAtOnce] = useState(canSaveBeside() && changedLines === 0);
  const { attempt, isBusy, refusal } = useAttempt();

  async function rename(): Promise<Refusal | void> {
    const isApplied = await apply({ kind: 'rename', title, sessionId: sessionIdOf(name) });
    // Before the save, or a reload just after it would offer the title again as text that was not applied.
    if (isApplied) await release();
    const result = isApplied && savesAtOnce && (await saveInPlace());
    if (!isRefusal(result)) return closeDialog();
    await undo();
    type(typed);
    return result;
  }

  const isDisabled = isBusy || !title.trim();
  const run = () => isDisabled || (savesAtOnce ? attempt(rename) : rename());
  return (
    <Dialog title="Rename this session" main={{ label: savesAtOnce ? 'Rename and save' : 'Rename', isDisabled, run }}>
      <Input
        title="Title"
        data-autofocus
        value={title}
        onFocus={({ target }) => target.select()}
        onKeyDown={({ key, ctrlKey, metaKey, nativeEvent }) =>
          key === 'Enter' && !(ctrlKey || metaKey || nativeEvent.isComposing) && run()
        }
        onChange={(text) => type(text === about.title ? undefined : text)}
      />
      <p className="muted">
        This gives the session a custom title, as /rename does in Claude Code.
        {!savesAtOnce && ' Save or download the session afterwards to keep the title.'}
      </p>
      {refusal}
    </Dialog>
  );
}

export const showRename = async (): Promise<void> =>
  showDialog(<RenameDialog place={await engine().typedIn({ kind: 'title' })} />);
