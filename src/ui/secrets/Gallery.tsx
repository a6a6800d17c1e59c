import type { Exhibit } from '../../core/redact/gallery';
import { formatBytes } from '../../core/text/words';
import { showDialog } from '../app/store';
import { Check } from '../common/Check';
import { Dialog } from '../common/Dialog';
import { Picture } from '../common/Picture';
import { SomeOf } from '../common/SomeOf';
import { toggle, useChoices } from './store';

function Item({ exhibit: { id, media, file, line } }: { exhibit: Exhibit }) {
  const isRemoved = useChoices(({ removedExhibits }) => removedExhibits.has(id));
  const place = { file, line, path: media.path };
  const label = `${media.kind === 'image' ? 'Image' : 'Document'}, ${formatBytes(media.base64Length * 0.75)}`;
  const enlarge = (): void =>
    showDialog(
      <Dialog title={label} isWide>
        <Picture place={place} alt={label} />
      </Dialog>,
    );
  return (
    <li>
      {media.kind === 'image' && media.actualType ? (
        <button className="quiet" aria-label={`Enlarge: ${label}`} onClick={enlarge}>
          <Picture place={place} alt="" isThumbnail />
        </button>
      ) : (
        <span className="chip">{label}</span>
      )}
      <Check isOn={isRemoved} onChange={() => toggle('removedExhibits', id)}>
        Remove
      </Check>
    </li>
  );
}

export function Gallery({ exhibits }: { exhibits: readonly Exhibit[] }) {
  if (exhibits.length === 0) return null;
  return (
    <>
      <hr />
      <div className="line">
        <h3>Images and documents</h3>
        <button
          className="link push"
          onClick={() => useChoices.setState({ removedExhibits: new Set(exhibits.map(({ id }) => id)) })}
        >
          Tick all
        </button>
      </div>
      <small>No scan can read these. Tick the ones that should go with the redaction.</small>
      <SomeOf label="Images and documents" className="gallery" items={exhibits} step={12}>
        {(exhibit) => <Item key={exhibit.id} exhibit={exhibit} />}
      </SomeOf>
    </>
  );
}
