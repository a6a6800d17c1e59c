import { nameOf } from '../../core/library/layout';
import { refuse, type Refusal } from '../../core/text/refusal';
import type { Library } from './library';

const REASONS: Record<string, string> = {
  NotAllowedError: 'The browser no longer lets Suture write to this folder. Try again, and allow it when asked.',
  QuotaExceededError: 'The disk is full.',
  NoModificationAllowedError: 'The file or its folder is read-only, or another program holds it.',
  NotReadableError: 'A file changed while it was being read. If Claude Code is running in this session, quit it first.',
  NotFoundError: 'A file or its folder is no longer there.',
};

export const reasonFor = (error: unknown): string =>
  (error instanceof DOMException && REASONS[error.name]) || (error as Error).message;

/** Runs work that writes to one session, unless another tab is doing so. Any failure becomes a refusal. */
export async function writing<T>(
  library: Library,
  path: string,
  work: (root: FileSystemDirectoryHandle) => Promise<T>,
): Promise<T | Refusal> {
  const { root } = library;
  if (!root) return refuse('This library is read-only.');
  try {
    // By name alone, since two tabs can reach one file from different folders.
    return await navigator.locks.request(`suture-write/${nameOf(path)}`, { ifAvailable: true }, async (lock) =>
      lock ? work(root) : refuse('Another tab is writing to this session. Wait for it to finish, then try again.'),
    );
  } catch (error) {
    return refuse(reasonFor(error));
  }
}
