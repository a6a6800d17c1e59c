import type { Origin, Owner, Spot } from '../../core/insight/origins';
import { goTo } from '../app/change';
import { closeDialog } from '../app/store';
import { openFromLibrary } from '../library/open-from-library';
import './insight.css';

const times = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'medium' });
export const formatTime = (time: number): string => (Number.isNaN(time) ? 'No time recorded' : times.format(time));

/** Shows a place in the conversation, first opening its session if it has an `owner`. */
export async function show({ place, owner }: { place?: Spot; owner?: Owner }): Promise<void> {
  closeDialog();
  if (owner) await openFromLibrary(owner.path, place);
  else if (place) await goTo(place);
}

export function TurnLink({ origin }: { origin: Origin }) {
  const { turn, agent } = origin;
  return (
    <button className="link" title={agent?.name ?? turn?.gist} onClick={() => show(origin)}>
      {turn ? `Go to turn ${turn.number}` : 'Go to the call'}
      {agent && ', subagent'}
    </button>
  );
}
