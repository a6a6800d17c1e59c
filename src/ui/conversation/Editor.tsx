import { useState, type KeyboardEvent } from 'react';
import type { Command } from '../../core/commands';
import { isRefusal } from '../../core/common/sentences';
import type { Target } from '../../core/conversation/places';
import { wordDiff } from '../../core/text/diff';
import { withLineEndingsOf } from '../../core/text/line-endings';
import type { Editing } from '../../workspace/tools/typed-text';
import { isModEnter, pressWhenReady } from '../common/Dialog';
import { WordDiff } from '../common/Diff';
import { Check, TextArea } from '../common/fields';
import { Tabs } from '../common/Tabs';
import { useAnswer } from '../common/use-worker';
import { Code } from '../markdown/Code';
import { Markdown } from '../markdown/Markdown';
import { ApplyButton, Consequences, useProposal } from '../preview/PreviewDialog';
import { engine, useSession } from '../state/app';
import { stopEditing } from '../state/change';
import { discardTyped, useTyped } from '../state/unsaved-work';

const TYPING_PAUSE = 200;

function TextEditor({ editable }: { editable: Editing }) {
  const { line, path, format, revision, text: original } = editable;
  const { typed, type, release } = useTyped(editable);
  const text = typed ?? original;
  const [changesCopies, setChangesCopies] = useState(false);
  const isChanged = text !== original;
  const command: Command =
    format === 'line' ? { kind: 'mend-line', line, text } : { kind: 'edit', line, path, text, changesCopies };
  const finish = (): void => void release().then(stopEditing);
  const proposal = useProposal(isChanged ? command : undefined, revision, finish, TYPING_PAUSE);
  const change = (next: string): void => type(next === original ? undefined : next);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Escape' && !isChanged) stopEditing();
    if (isModEnter(event)) pressWhenReady(event.currentTarget.querySelector('button.primary'));
  }

  return (
    <div className="stack" onKeyDown={onKeyDown}>
      <div className="pair">
        <TextArea
          label="Text"
          autoFocus
          className={format === 'markdown' ? undefined : 'mono'}
          defaultValue={text}
          onChange={(next) => change(withLineEndingsOf(original, next))}
        />
        <div className="editor-preview box scrolls" role="group" aria-label="Preview" tabIndex={0}>
          {format === 'markdown' ? (
            <Markdown text={text} />
          ) : (
            <Code text={text.slice(0, 20_000)} language={format === 'plain' ? '' : 'json'} />
          )}
        </div>
      </div>
      {isChanged && <WordDiff segments={wordDiff(original, text)} />}
      {proposal.preview?.copies && (
        <Check
          isOn={changesCopies}
          onChange={setChangesCopies}
          hint={`The old text also appears in ${proposal.preview.copies}.`}
        >
          Change it there too
        </Check>
      )}
      <Consequences proposal={proposal} />
      <div className="line">
        <ApplyButton proposal={proposal} />
        <button onClick={() => discardTyped(editable.key).then(stopEditing)}>Cancel</button>
      </div>
    </div>
  );
}

export function Editor({ target }: { target: Target }) {
  const [picked, setChosen] = useState<number>();
  const { value } = useAnswer(
    async () => ({ picked, editables: await engine().editables(target) }),
    [target, useSession().revision, picked],
  );
  const editables = value?.editables;
  if (!editables) return null;
  if (isRefusal(editables))
    return (
      <div className="line">
        <span role="alert">{editables.refused}</span>
        <button onClick={stopEditing}>Cancel</button>
      </div>
    );
  const names = editables.map(({ name }, index) =>
    editables.filter((other) => other.name === name).length > 1 ? `${name} ${index + 1}` : name,
  );
  const begun = editables.findIndex(({ typed }) => typed !== undefined);
  const chosen = value.picked ?? Math.max(0, begun);
  const editable = editables[chosen] ?? editables[0]!;
  const choose = (name: string): void => setChosen(names.indexOf(name));
  return (
    <div className="editor stack">
      {names.length > 1 && <Tabs label="Part to change" names={names} current={names[chosen]!} onChange={choose} />}
      <TextEditor key={editable.key + editable.text} editable={editable} />
    </div>
  );
}
