// Keeps the address and the screen in step, in both directions.
import { MAIN, type Place } from '../../core/conversation/places';
import { addressAmong, namesSession, noteSearches, searchesHere, showAddress, type Address } from './address';
import { adopt, dismiss, engine, notify, useApp } from './app';
import { goTo } from './change';
import { openOrigin, useLibrary } from './library';
import { closeSession } from './open';
import { openFromLibrary } from './open-library';

const SCROLL_PAUSE = 250;
/** A row that was jumped to stands this far down, below the end of the one before. */
const READING_LINE = 56;

/** How many moves to an address are under way. Meanwhile the screen is behind, and must not be written back. */
let following = 0;

function addressOf(place?: Place): Address | undefined {
  const path = openOrigin()?.path;
  return path === undefined ? undefined : { path, place };
}

async function show({ path, place }: Address): Promise<boolean> {
  const wasOpen = openOrigin()?.path === path;
  if (!(await openFromLibrary(path))) return false;
  const { sideFiles } = useApp.getState().session!;
  if (place && [MAIN, ...sideFiles].includes(place.file ?? MAIN)) await goTo(place);
  else if (wasOpen) {
    adopt(await engine().showFile(undefined));
    useApp.setState({ jump: { index: 0 } });
  }
  return true;
}

async function follow(): Promise<void> {
  const { isListed, sessions } = useLibrary.getState();
  if (!isListed) return;
  const address = addressAmong(sessions.keys());
  const { inLibrary = '', inSession = '' } = searchesHere();
  following++;
  try {
    dismiss('address');
    useLibrary.setState({ query: inLibrary });
    if (address) {
      if (await show(address)) useApp.setState({ query: inSession });
    } else if (namesSession())
      notify('The session in this page’s address is not in this folder.', { topic: 'address', tone: 'warn' });
    else if (openOrigin()) await closeSession();
    else useApp.getState().opening?.controller.abort();
  } finally {
    following--;
  }
  if (following === 0 && openOrigin()?.path !== address?.path) showAddress(addressOf(), 'replaceState');
}

/** The row that was gone to, while it is in view, and otherwise the one that is being read. */
async function placeInView(): Promise<Place | undefined> {
  const list = document.querySelector('main .paged');
  const { view, shownFile } = useApp.getState().session!;
  if (!list) return undefined;
  const { top, bottom } = list.getBoundingClientRect();
  const rows = [...list.querySelectorAll<HTMLElement>('article[data-index]')].filter((row) => {
    const box = row.getBoundingClientRect();
    return box.bottom > top + READING_LINE && box.top < bottom;
  });
  if (view.target && rows.some((row) => row.matches('.target'))) return view.target.place;
  if (rows.length === 0 || (list.scrollTop === 0 && shownFile === undefined)) return undefined;
  const indexes = rows.map((row) => Number(row.dataset.index));
  const [first] = await engine().rowTargets(Math.min(...indexes), Math.max(...indexes) + 1);
  return first && { ...first.target, file: shownFile };
}

async function noteRow(): Promise<void> {
  const { opened, opening, jump } = useApp.getState();
  const { hash } = location;
  // Until rows are drawn, the address is all that knows the place.
  if (following > 0 || opening || !openOrigin() || !document.querySelector('main article')) return;
  const place = await placeInView();
  const now = useApp.getState();
  if (now.opened === opened && now.jump === jump && location.hash === hash)
    showAddress(addressOf(place), 'replaceState');
}

function noteSession(): void {
  const address = addressOf();
  const isNamed = address && addressAmong(useLibrary.getState().sessions.keys())?.path === address.path;
  if (following === 0 && !isNamed) showAddress(address, 'pushState');
}

export function keepAddress(): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  function noteRowSoon(): void {
    clearTimeout(timer);
    timer = setTimeout(noteRow, SCROLL_PAUSE);
  }
  addEventListener('popstate', follow);
  addEventListener(
    'scroll',
    ({ target }) => target instanceof Element && target.matches('main .paged') && noteRowSoon(),
    true,
  );

  useLibrary.subscribe(({ opened, isListed, query }, before) => {
    if (before.opened && opened !== before.opened) showAddress(undefined, 'replaceState');
    else if (opened !== before.opened) useLibrary.setState({ query: searchesHere().inLibrary ?? '' });
    else if (query !== before.query && query !== searchesHere().inLibrary && following === 0) noteSearches();
    // After the library's own choice of an only session, which this then overtakes.
    if (isListed && !before.isListed && namesSession()) queueMicrotask(() => !openOrigin() && follow());
  });

  useApp.subscribe(({ opened, session, query }, before) => {
    // One session closes and the next opens in the same task.
    if (opened !== before.opened) return queueMicrotask(noteSession);
    if (following > 0 || !session || !openOrigin()) return;
    if (query !== before.query) noteSearches();
    const place = session.view.target?.place;
    if (place && JSON.stringify(place) !== JSON.stringify(before.session?.view.target?.place))
      showAddress(addressOf(place), 'pushState');
    else if (session.reading !== before.session?.reading || session.shownFile !== before.session.shownFile)
      noteRowSoon();
  });
}
