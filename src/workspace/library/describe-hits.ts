// What it takes a session's index to say of a search's hits: their turns, and their words without secrets.
import { DEFAULT_VIEW, numbered, turnAt } from '../../core/conversation/conversation';
import { MAIN } from '../../core/conversation/places';
import { conversationOf } from '../../core/formats/format';
import { resumedLength } from '../../core/reports/overview/turns';
import { maskerFor } from '../../core/secrets/mask';
import type { Pasteable } from '../../core/text/shell-commands';
import { finish } from '../jobs/jobs';
import type { Task } from './helpers';
import type { LibraryHit } from './search';
import { filesOf } from './tasks';

interface DescribedHit {
  where: string;
  /** Null for the title, and outside the conversation that resumes. */
  turn: number | null;
  line: number | null;
  file?: string;
  time: string | null;
  text: string;
  spelling?: string;
}

export interface DescribedHits {
  title: string;
  hits: DescribedHit[];
  /** Set for an agent that has a command of its own for resuming. */
  ownResume?: Pasteable;
}

export const describeHitsTask: Task<{ title: string; hits: LibraryHit[] }, DescribedHits> = {
  name: 'describe-hits',
  worth: 15e6,
  width: 1,
  async run({ source, sides }, { title, hits }, { signal }) {
    const { files } = await filesOf(source, sides);
    const mask = await finish(maskerFor(files), { signal });
    const conversation = conversationOf(files);
    const rows = conversation.thread(MAIN).rows(DEFAULT_VIEW);
    const turns = numbered(rows, resumedLength(rows));
    return {
      title: mask(title),
      ownResume: conversation.about().ownCommands?.[0]?.command,
      hits: hits.map(({ where, place, time, spelling, snippet: { before, match, after } }) => ({
        where: mask(where),
        turn: (place && !place.file && turnAt(turns, place.line)) || null,
        line: place ? place.line + 1 : null,
        ...(place?.file && { file: mask(place.file) }),
        time: time ? new Date(time).toISOString() : null,
        text: mask(before + match + after),
        ...(spelling && { spelling: mask(spelling) }),
      })),
    };
  },
};
