import type { MediaPlace, Origin, Owner, Place } from '../../core/conversation/places';
import { closeDialog, engine, showDialog, useSession } from '../state/app';
import { goTo } from '../state/change';
import { openFromLibrary } from '../state/open-library';
import { Link } from './actions';
import { Dialog } from './Dialog';
import { useAnswer } from './use-worker';

const times = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });
export const formatTime = (time: number): string => (Number.isNaN(time) ? 'No time recorded' : times.format(time));

/** Shows a place in the conversation, first opening its session if it has an `owner`. */
export async function show({ place, owner }: { place?: Place; owner?: Owner }): Promise<void> {
  closeDialog();
  if (owner) await openFromLibrary(owner.path, place);
  else if (place) await goTo(place);
}

export function TurnLink({ origin }: { origin: Origin }) {
  const { turn, agent } = origin;
  return (
    <Link title={agent?.name ?? turn?.gist} onClick={() => show(origin)}>
      {turn ? `Go to turn ${turn.number}` : 'Go to the call'}
      {agent && ', subagent'}
    </Link>
  );
}

interface PictureProps {
  place: MediaPlace & { file?: string };
  alt: string;
  isThumbnail?: boolean;
}

export const showPicture = (place: PictureProps['place'], title: string): void =>
  showDialog(
    <Dialog title={title} isWide>
      <Picture place={place} alt={title} />
    </Dialog>,
  );

/** An image from the session, drawn from its own bytes. */
export function Picture({ place, alt, isThumbnail }: PictureProps) {
  const { value: url } = useAnswer(() => engine().image(place), [place, useSession().revision]);
  return url ? <img className={isThumbnail ? 'thumbnail' : 'picture'} src={url} alt={alt} decoding="async" /> : null;
}
