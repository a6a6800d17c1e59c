import { sentences, type Sentence } from '../../../../common/sentences';
import { describeCounts, type Counts } from '../../../../conversation/account';
import { lostBranchesOf, type Branch } from '../../resume/left-branches';
import { countsOf } from '../../resume/omissions';
import { misMarkedOf } from '../../resume/skipped-records';
import type { Entry } from '../../transcript/transcript';
import { endOf, joining, onlyBringsBack, pointingAt, puttingInOrder } from '../common/rejoin';
import type { Finding, Fix, Rule } from '../common/rule';

const losing = (cause: string) => (lost: Counts) => `Resume would lose ${describeCounts(lost)}. ${cause}`;

const say = sentences({
  'marked-as-subagent': losing('These records continue the main conversation, but are marked as a subagent’s.'),
  'lines-out-of-order': losing('Some lines of the file are in the wrong order.'),
  'stops-early': losing('The client stops here, although the conversation goes on.'),
  'reply-bypassed': losing(
    'This record is linked to an earlier point than the end of the conversation, and no rewind explains that.',
  ),
});

const problem = (at: Entry | undefined, message: Sentence, fix: Fix): Finding => ({
  at,
  losesConversation: true,
  ...message,
  fix,
});

/** What the account cannot explain and a repair can bring back. Each repair is tried out first. `dead-branch` has the rest. */
export const lostMessages: Rule = {
  id: 'lost-messages',
  title: 'Messages that resume would lose',
  waitsForLinks: true,
  check({ transcript, resume: { loaded } }) {
    const lost = lostBranchesOf(transcript);
    if (lost.length === 0) return [];
    const lostIn = (branches: readonly Branch[]): Counts =>
      countsOf(
        transcript,
        branches.flatMap(({ talk }) => talk),
      );

    const misMarked = [...misMarkedOf(transcript)];
    const unmark: Fix['edit'] = (draft) => misMarked.forEach((entry) => draft.set(entry, ['isSidechain'], false));
    if (onlyBringsBack(transcript, unmark)) {
      const fix = { label: 'Mark them as part of the conversation', edit: unmark };
      return [problem(misMarked[0], say('marked-as-subagent', lostIn(lost)), fix)];
    }

    if (onlyBringsBack(transcript, puttingInOrder)) {
      const fix = { label: 'Put the lines in order', edit: puttingInOrder };
      return [problem(lost[0]!.talk[0], say('lines-out-of-order', lostIn(lost)), fix)];
    }

    const [sequel, rival] = lost.filter(({ sign }) => sign === 'past-the-end');
    if (sequel && !rival && onlyBringsBack(transcript, pointingAt(transcript, sequel))) {
      const shows = endOf(transcript, sequel);
      const fix = { label: 'Resume at the end of the conversation', shows, edit: pointingAt(transcript, sequel) };
      return [problem(loaded.chain.at(-1), say('stops-early', lostIn([sequel])), fix)];
    }

    const bypassed = lost.filter(({ sign }) => sign === 'bypassed');
    const joins = bypassed.map((branch) => joining(transcript, branch));
    if (!onlyBringsBack(transcript, (draft) => joins.forEach((join) => join(draft)))) return [];
    return bypassed.map((branch, index) => {
      const { top, instead } = branch;
      return problem(instead && top.order < instead.order ? instead : top, say('reply-bypassed', lostIn([branch])), {
        label: 'Link the lost messages back in',
        shows: branch.talk.at(-1),
        edit: joins[index],
      });
    });
  },
};
