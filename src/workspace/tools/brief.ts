import { encode } from '../../core/bytes/bytes';
import type { LineId } from '../../core/bytes/line-order';
import { refuse, sentences, type Refusal } from '../../core/common/sentences';
import type { Call } from '../../core/conversation/calls';
import { DEFAULT_VIEW, type Rows } from '../../core/conversation/conversation';
import { MAIN, type Target } from '../../core/conversation/places';
import { USUAL_FORMAT } from '../../core/formats/index';
import { briefOf } from '../../core/reports/brief/brief';
import { draftSummary } from '../../core/reports/brief/draft-summary';
import { DEFAULT_BUDGET } from '../../core/reports/brief/wording';
import { maskerFor } from '../../core/secrets/mask';
import { oneLine } from '../../core/text/words';
import type { Worked } from '../jobs/jobs';
import type { Session } from '../session/session';
import { turnsOfRows } from './branches';

/** The turns that a summary can replace, around those that were chosen. */
export interface TurnChoices {
  turns: { line: LineId; gist: string }[];
  first: LineId;
  last: LineId;
}

interface Brief {
  text: string;
  /** An estimate. */
  tokens: number;
  /** What the budget had no room for, such as "3 of 9 changed files". */
  leftOut: string[];
}

/** With less, the headings leave no room for words. */
const SMALLEST_BUDGET = 400;
/** How many turns are offered on each side of a chosen one. */
const NEARBY = 100;

const say = sentences({
  'nothing-to-summarise':
    'Resume sends no whole turn here, so there is nothing to replace: these rows are compacted already, or on another branch.',
  'budget-too-small': `Give a budget of at least ${SMALLEST_BUDGET} tokens.`,
  'nothing-to-hand-off': 'This session has no prompt, so there is nothing to hand off.',
});

/** Rows `from` up to `to`, as if there were no others. */
const rowsBetween = (rows: Rows, from: number, to: number): Rows => ({
  length: to - from,
  head: (index) => rows.head(from + index),
  describe: (index, options) => rows.describe(from + index, options),
  filesOf: (index) => rows.filesOf(from + index),
  omission: (index) => rows.omission(from + index),
  indexOf: (target) => rows.indexOf(target) - from,
});

/** The texts that Suture drafts from a session: a summary of some turns, and a hand-off brief. */
export function steering(session: Session, calls: Worked<Call[]>) {
  const masker = session.worked(async () => session.history.files, maskerFor);

  /** The rows of the branch that resumes, and those among them that begin a turn. */
  function turnStarts(): { rows: Rows; starts: number[] } {
    const rows = session.conversation.thread(MAIN).rows(DEFAULT_VIEW);
    return { rows, starts: [...Array(rows.length).keys()].filter((index) => rows.head(index).startsTurn) };
  }

  return {
    turnsToSummarise(selection: Target[]): TurnChoices | Refusal {
      const selected = new Set(session.shownPath === MAIN ? turnsOfRows(session, selection) : []);
      const { rows, starts } = turnStarts();
      const sent = starts.filter((index) => rows.omission(index) === undefined);
      const lineAt = (index: number): LineId => rows.head(index).target.line;
      const isSelected = (index: number): boolean => selected.has(lineAt(index));
      const first = sent.findIndex(isSelected);
      const last = sent.findLastIndex(isSelected);
      if (first < 0) return refuse(say('nothing-to-summarise'));
      const turns = sent.flatMap((index, at) => {
        if (Math.min(Math.abs(at - first), Math.abs(at - last)) > NEARBY) return [];
        const { body } = rows.describe(index, { limit: 400, isJudged: false });
        return { line: lineAt(index), gist: ('text' in body && oneLine(body.text.text, 70)) || 'Image or attachment' };
      });
      return { turns, first: lineAt(sent[first]!), last: lineAt(sent[last]!) };
    },

    /** `first` and `last` are the prompts that begin the two turns. */
    async draftSummary(first: LineId, last: LineId): Promise<string> {
      const made = await calls();
      const { rows, starts } = turnStarts();
      const chosen = [first, last].map((line) => rows.indexOf({ line }));
      const from = Math.min(...chosen);
      const end = starts.find((index) => index > Math.max(...chosen)) ?? rows.length;
      const prompts = new Set(starts.flatMap((index) => (index >= from && index < end ? rows.head(index).lines : [])));
      const own = made.filter(({ turn }) => turn && prompts.has(turn.place.line));
      const cwd = session.conversation.about().cwd ?? '';
      return session.ask('summary', draftSummary(rowsBetween(rows, from, end), own, cwd));
    },

    /** Its secrets are masked. Names and paths stay, since it is for the user's own next session. */
    async brief(budget = DEFAULT_BUDGET): Promise<Brief | Refusal> {
      if (!(budget >= SMALLEST_BUDGET)) return refuse(say('budget-too-small'));
      const made = await calls();
      const mask = await masker();
      // Counting bytes allows for the scripts that take more tokens a character.
      const perToken = USUAL_FORMAT.charactersPerToken!;
      const bytes = Math.floor(budget * perToken);
      const brief = await session.ask('brief', briefOf(session.conversation, made, bytes, mask));
      if (brief.text === '') return refuse(say('nothing-to-hand-off'));
      return { ...brief, tokens: Math.ceil(encode(brief.text).length / perToken) };
    },
  };
}
