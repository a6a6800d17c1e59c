import { useSyncExternalStore } from 'react';
import { notify } from '../app/notices';
import { propose } from '../preview/PreviewDialog';
import { ownSecret } from './store';

/** The text that is selected inside one row of the conversation. */
function selectedText(): string {
  const selection = getSelection();
  const rowOf = (node: Node | null | undefined) => node?.parentElement?.closest('article');
  const row = rowOf(selection?.anchorNode);
  return row && row === rowOf(selection?.focusNode) ? String(selection).trim().toWellFormed() : '';
}

function onSelectionChange(changed: () => void): () => void {
  document.addEventListener('selectionchange', changed);
  return () => document.removeEventListener('selectionchange', changed);
}

export function redactSelection(): void {
  const text = selectedText();
  if (text) propose('Redact every copy of the selected text', { kind: 'redact', secrets: [ownSecret(text)] });
  else notify('Select some text in the conversation first.');
}

export function RedactSelection() {
  if (!useSyncExternalStore(onSelectionChange, () => selectedText() !== '')) return null;
  return (
    <button className="push" onMouseDown={(event) => event.preventDefault()} onClick={redactSelection}>
      Redact selection
    </button>
  );
}
