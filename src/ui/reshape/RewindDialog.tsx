import { useState } from 'react';
import { Choice } from '../common/Choice';
import { PreviewDialog } from '../preview/PreviewDialog';

const FATES = { keep: 'Keep later turns in the file', remove: 'Remove them' };

export function RewindDialog({ turn }: { turn: number }) {
  const [fate, setFate] = useState<keyof typeof FATES>('keep');
  return (
    <PreviewDialog title="Rewind to this turn" command={{ kind: 'rewind', turn, keepsLater: fate === 'keep' }}>
      <Choice label="Later turns" options={FATES} chosen={fate} onChange={setFate} />
    </PreviewDialog>
  );
}
