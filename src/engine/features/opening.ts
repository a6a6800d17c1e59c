import { MAIN } from '../../core/edit/history';
import { isRefusal } from '../../core/text/refusal';
import { readSideFile } from '../../core/transcript/side-files';
import type { Transcript } from '../../core/transcript/transcript';
import { LONGEST_LINE } from '../limits';
import { readSession, type OpenRefusal } from '../read-session';
import type { Session, SessionState } from '../session';
import { readRange, type Source } from '../source';

/** A file beside the session, with its path inside the session's folder: `subagents/agent-1.jsonl`. */
export interface SideSource {
  path: string;
  source: Source;
}

/** `first` comes once, as soon as there are rows to read. */
export type OnOpening = (fraction: number, first?: SessionState) => void;

async function readSideFiles(
  sides: readonly SideSource[],
): Promise<{ files: [string, Transcript][]; unread: string[] }> {
  const files: [string, Transcript][] = [];
  const unread: string[] = [];
  for (const { path, source } of sides) {
    const bytes =
      source.size > LONGEST_LINE ? undefined : await readRange(source, 0, source.size).catch(() => undefined);
    if (bytes) files.push([path, readSideFile(path, bytes)]);
    else unread.push(path);
  }
  return { files, unread };
}

export function opening(session: Session) {
  return {
    async open(
      source: Source,
      sides: SideSource[],
      onOpening: OnOpening,
    ): Promise<{ state: SessionState; unread: string[] } | OpenRefusal> {
      session.name = source.name;
      let hasRows = false;
      const transcript = await readSession(source, (reader) => {
        const fraction = reader.base.size / source.size;
        if (hasRows || fraction === 1) return onOpening(fraction);
        session.load(new Map([[MAIN, reader.sofar()]]), { isWhole: false });
        hasRows = session.rows.length > 0;
        onOpening(fraction, hasRows ? session.state() : undefined);
      });
      if (isRefusal(transcript)) return transcript;
      const { files, unread } = await readSideFiles(sides);
      session.load(new Map([[MAIN, transcript], ...files]));
      return { state: session.state(), unread };
    },
  };
}
