import { checkRule, talk, WHOLE } from '../check-rule';

/** A compaction whose summary was never written. */
function unsummarised(options = {}) {
  const built = talk().compact('summary', options);
  built.records.pop();
  built.tip = built.last.uuid;
  return built;
}
const LOST = '[Suture: the summary of the earlier conversation was lost.]';

checkRule(
  'lost-summary',
  {
    'turns after it, with the earlier ones sent again': {
      file: unsummarised().turn('u4.', 'a4.'),
      choice: 0,
      touches: [6],
      sends: `${WHOLE} u4. a4.`,
    },
    'turns after it, going on without the earlier ones': {
      file: unsummarised().turn('u4.', 'a4.'),
      choice: 1,
      touches: [7],
      sends: `${LOST} u4. a4.`,
    },
    'a client that was stopped while it compacted': {
      file: unsummarised({ preserves: true }),
      choice: 0,
      touches: [6],
      sends: WHOLE,
    },
    'the same, going on with the kept answer': {
      file: unsummarised({ preserves: true }),
      choice: 1,
      touches: [6],
      sends: `${LOST} a3.`,
    },
  },
  {
    'a last line that the client reads past': unsummarised(),
    'a whole compaction': talk().compact('summary'),
    'a summary without its mark': unsummarised().prompt('This session is being continued. All went well.'),
  },
);
