// Sessions' titles without their secrets. Any word can be a password, and only the whole session tells.
import { isRefusal } from '../../core/common/sentences';
import { MAIN } from '../../core/conversation/places';
import { recognise } from '../../core/formats/index';
import { masked, maskerFor } from '../../core/secrets/mask';
import { mayShowSecret } from '../../core/secrets/may-show';
import { LONG_HEAD } from '../files/read-session';
import { bytesOf, type SideSource } from '../files/session-files';
import { LONGEST_LINE, type Source } from '../files/source';
import { finish } from '../jobs/jobs';
import { TITLE, type Facts } from './facts';
import type { Task } from './helpers';
import type { Library } from './library';
import { filesOf, startTask, type TaskOptions } from './tasks';

async function mayShow(title: string, source: Source, sides: SideSource[], signal?: AbortSignal): Promise<boolean> {
  const all = [{ path: MAIN, source }, ...sides];
  if (all.some((file) => file.source.size > LONGEST_LINE)) return true;
  const files = await bytesOf(all).catch(() => undefined);
  const format = files ? recognise(files[0]!.bytes.subarray(0, LONG_HEAD)) : 'other';
  return typeof format === 'string' || finish(mayShowSecret(title, format, files!), { signal });
}

/** A title without any value that `scan` finds in its session. */
export async function maskedTitle(title: string, source: Source, sides: SideSource[], signal?: AbortSignal) {
  if (title === '' || !(await mayShow(title, source, sides, signal))) return title;
  return (await finish(maskerFor((await filesOf(source, sides)).files), { signal }))(title);
}

/** Where the title shows no secret, the facts from the file's ends are stored, and a later run does not open the file. */
export const titleTask: Task<Facts, { masked?: string; facts?: Facts }> = {
  name: TITLE,
  worth: 30e6,
  width: 1,
  async run({ source, sides }, facts, { signal }) {
    const shown = await maskedTitle(facts.title, source, sides, signal);
    return shown === facts.title ? { facts } : { masked: shown };
  },
  cache: { pack: (result) => result, unpack: (entry) => ({ masked: entry.masked as string | undefined }) },
};

/** Each session's title without its secrets, by its path. The title of one that cannot be read is judged by itself. */
export async function maskedTitles(library: Library, options: TaskOptions = {}): Promise<Map<string, string>> {
  await library.readTitles();
  const only = options.only ?? [...library.sessions.keys()];
  const titles = new Map(only.map((path) => [path, library.sessions.get(path)!.facts.title]));
  const outcomes = startTask(library, titleTask, (path) => library.sessions.get(path)!.facts, { ...options, only });
  const shown = new Map<string, string>();
  for (const [path, title] of titles) {
    const { result } = await outcomes.get(path)!;
    shown.set(path, isRefusal(result) ? masked(title) : (result.masked ?? title));
  }
  return shown;
}
