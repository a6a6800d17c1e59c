import type { Job } from '../../common/job';
import type { Rows } from '../../conversation/conversation';
import { MAIN, type Place } from '../../conversation/places';
import { detached, head } from '../../text/words';

/** The start of a row's text. */
export interface Quote {
  place: Place;
  /** Its index among the rows. */
  row: number;
  time: number;
  text: string;
  isCut: boolean;
}

export interface TurnSummary {
  prompt: Quote;
  /** What the user typed while the model was working, and with `addsNotes` their notes. */
  additions: Quote[];
  /** The model's last words in it. */
  answer: Quote | undefined;
  /** It begins with a slash command or a shell command, and not with words for the model. */
  isCommand: boolean;
  /** False for a local command, such as /clear, and for a prompt that was withdrawn at once. */
  hasReply: boolean;
  outcome: 'answered' | 'interrupted' | 'failed' | 'unanswered';
  /** The last row that bears on the outcome. */
  end: Place;
}

/** A local command, such as /clear or /model, asks nothing of the model. */
export const isAsked = ({ hasReply, isCommand }: TurnSummary): boolean => hasReply || !isCommand;

export interface Turns {
  turns: TurnSummary[];
  /** Each with the start of the prompt whose turn was stopped. */
  interruptions: Quote[];
  /** The API's errors. */
  errors: Quote[];
}

const placeOf = (rows: Rows, index: number): Place => ({ file: MAIN, ...rows.head(index).target });

function quote(rows: Rows, index: number, limit: number): Quote {
  const { body, time } = rows.describe(index, { limit, isJudged: false });
  const { text, more } = 'text' in body ? body.text : { text: '', more: 0 };
  return { place: placeOf(rows, index), row: index, time, text: detached(head(text, limit)), isCut: more > 0 };
}

function isTyped(rows: Rows, index: number): boolean {
  const { body } = rows.describe(index, { limit: 0, isJudged: false });
  return body.kind === 'prompt' && !body.isNote;
}

/** How many rows lead to where resume lands. The turns that a rewind left behind have rows after those. */
export function resumedLength(rows: Rows): number {
  let end = rows.length;
  for (let index = end - 1; index > 0; index--) {
    if (!rows.head(index).startsTurn) continue;
    if (!rows.describe(index, { limit: 0, isJudged: true }).isOffBranch) break;
    end = index;
  }
  return end;
}

/** What was asked along the rows, and how each turn ended. `limit` is the most characters of one text. */
export function* turnsIn(rows: Rows, limit: number, { addsNotes = false } = {}): Job<Turns> {
  const found: Turns = { turns: [], interruptions: [], errors: [] };
  let turn: TurnSummary | undefined;
  let answers: number[] = [];
  let end = 0;
  function close(): void {
    if (!turn) return;
    const isModels = (index: number): boolean => {
      const { body } = rows.describe(index, { limit: 0, isJudged: false });
      return body.kind === 'answer' && !body.isFromClient;
    };
    const last = answers.findLast(isModels);
    turn.answer = last === undefined ? undefined : quote(rows, last, limit);
    turn.hasReply ||= last !== undefined;
    if (turn.outcome === 'unanswered' && last !== undefined && last > end) turn.outcome = 'answered';
    turn.end = placeOf(rows, turn.outcome === 'answered' ? last! : end);
  }

  for (let index = 0, length = resumedLength(rows); index < length; index++) {
    if (index % 64 === 0) yield index / rows.length;
    const row = rows.head(index);
    const { kind } = row;
    let outcome: TurnSummary['outcome'] | undefined;
    if (row.startsTurn) {
      close();
      const prompt = quote(rows, index, limit);
      turn = {
        prompt,
        isCommand: kind === 'command',
        additions: [],
        answer: undefined,
        hasReply: false,
        outcome: 'unanswered',
        end: prompt.place,
      };
      found.turns.push(turn);
      answers = [];
      end = index;
    } else if (row.isInterruption) {
      found.interruptions.push({
        ...quote(rows, index, limit),
        ...(turn && { text: turn.prompt.text, isCut: turn.prompt.isCut }),
      });
      outcome = 'interrupted';
    } else if (kind === 'tool') outcome = 'unanswered';
    else if (kind !== 'report' && row.status === 'failed') {
      found.errors.push(quote(rows, index, limit));
      outcome = 'failed';
    } else if (kind === 'prompt' && (addsNotes || isTyped(rows, index)))
      turn?.additions.push(quote(rows, index, limit));
    else if (kind === 'answer') {
      answers.push(index);
      // The model can go on after an error.
      if (turn?.outcome === 'failed') turn.outcome = 'unanswered';
    }
    if (!turn || !outcome) continue;
    turn.hasReply ||= kind === 'tool';
    turn.outcome = outcome;
    end = index;
  }
  close();
  return found;
}
