import type { LineId } from '../../core/bytes/line-order';
import { isRefusal, type Refusal } from '../../core/common/sentences';
import { conversationOf } from '../../core/formats/format';
import type { Stretch } from '../../core/reports/compare/align';
import {
  compare,
  ownPartOf,
  rowsIn,
  type Compared,
  type ComparedRow,
  type Comparison,
  type OwnPart,
  type SideIndex,
} from '../../core/reports/compare/comparison';
import { MAIN } from '../../core/conversation/places';
import type { Cost, Overrides } from '../../core/conversation/requests';
import { DEFAULT_VIEW } from '../../core/conversation/conversation';
import { totalsOf } from '../../core/reports/usage/totals';
import { readFiles, type SideSource } from '../files/session-files';
import type { Source } from '../files/source';
import type { Session } from '../session/session';

/** What the open session is compared with: one of its own branches, by its first line, or other files. */
export type Counterpart = { branch: LineId } | { file: Source; sideSources: SideSource[] };

export interface SideSummary extends Omit<OwnPart, 'requests'> {
  ownCost: Cost;
  wholeCost: Cost;
}

export interface ComparisonView {
  stretches: Stretch[];
  sides: [SideSummary, SideSummary];
}

/** Holds one comparison at a time, with the open session on the left. */
export function comparing(session: Session) {
  let latest: Comparison | undefined;
  const shownBranches = (): LineId[] => (session.shownPath === MAIN ? session.view.branches : []);

  async function sidesFor(other: Counterpart): Promise<[Compared, Compared] | Refusal> {
    const own = { conversation: session.conversation, branches: 'branch' in other ? shownBranches() : [] };
    if ('branch' in other) return [own, { ...own, branches: [...own.branches, other.branch] }];
    const read = await readFiles(other.file, other.sideSources);
    return isRefusal(read) ? read : [own, { conversation: conversationOf(read.files), branches: [] }];
  }

  function endComparison(): void {
    session.overtake('comparison');
    latest = undefined;
  }

  return {
    endComparison,

    /** The branches that leave the one that is shown, with the number of the prompt at which each does. */
    otherBranches(): { branch: LineId; gist: string; turn: number }[] {
      const branches = shownBranches();
      const rows = session.conversation.thread(MAIN).rows({ ...DEFAULT_VIEW, branches });
      const found: { branch: LineId; gist: string; turn: number }[] = [];
      for (let index = 0, turn = 0; index < rows.length; index++) {
        const { kind, startsTurn } = rows.head(index);
        turn += Number(startsTurn);
        const body = kind === 'branches' ? rows.describe(index, { limit: 100, isJudged: false }).body : undefined;
        for (const { line, gist, isShown } of body?.kind === 'branches' ? body.options : [])
          if (!isShown) found.push({ branch: line, gist, turn });
      }
      return found;
    },

    async compare(other: Counterpart, overrides: Overrides = {}): Promise<ComparisonView | Refusal> {
      endComparison();
      const work = session.overtake('comparison');
      const sides = await sidesFor(other);
      if (isRefusal(sides)) return sides;
      const comparison = await session.run(compare(...sides), work);
      latest = comparison;
      const summaryOf = (side: SideIndex): SideSummary => {
        const { requests, ...part } = ownPartOf(comparison, side);
        return {
          ...part,
          ownCost: totalsOf(requests, overrides),
          wholeCost: totalsOf(comparison.sides[side].requests, overrides),
        };
      };
      return { stretches: comparison.stretches, sides: [summaryOf(0), summaryOf(1)] };
    },

    comparedRows: (window: Parameters<typeof rowsIn>[1]): ComparedRow[] =>
      latest?.stretches[window.stretch] ? rowsIn(latest, window) : [],
  };
}
