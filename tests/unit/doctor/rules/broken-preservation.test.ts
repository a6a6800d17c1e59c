import { checkRule, talk, withFields } from '../check-rule';

/** A compaction that keeps u3 and a3, with the next prompt hanging from the summary or from the last kept record. */
function compacted(metadata, { fromTail = false } = {}) {
  const built = talk().compact('summary');
  const [head, tail, anchorUuid] = ['u3.', 'a3.', 'summary'].map((text) => built.find(text).uuid);
  Object.assign(built.find('compact_boundary').compactMetadata, metadata({ head, tail, anchorUuid }));
  return (fromTail ? built.from('a3.') : built).turn('u4.', 'a4.');
}
const listing = ({ head, tail, anchorUuid }) => ({ preservedMessages: { anchorUuid, uuids: [head, 'gone', tail] } });
const sends = 'summary u3. a3. u4. a4.';

/** As the SDK forks a session: new uuids, with the old ones left in the compaction. */
function forked() {
  const built = compacted(() => ({ preservedMessages: { anchorUuid: 'old-7', uuids: ['old-4', 'old-5'] } }), {
    fromTail: true,
  });
  built.records.forEach((record, at) => (record.forkedFrom = { messageUuid: `old-${at}` }));
  return built;
}

checkRule(
  'broken-preservation',
  {
    'a list that names a lost record': { file: compacted(listing), says: 'word for word', touches: [6], sends },
    'the same where resume goes around the summary': {
      file: compacted(listing, { fromTail: true }),
      says: 'old history',
      touches: [6, 8],
      sends,
    },
    'a fork that names the old uuids': { file: forked(), touches: [6, 8], sends },
    'a kept answer whose uuid was changed': {
      file: withFields(talk().compact('summary', { preserves: true }).turn('u4.', 'a4.'), 'a3.', { uuid: 'other' }),
      touches: [6],
      sends: 'summary a3. u4. a4.',
    },
    'a segment whose tail is lost': {
      file: compacted(({ head, anchorUuid }) => ({
        preservedSegment: { headUuid: head, anchorUuid, tailUuid: 'gone' },
      })),
      touches: [6],
      sends,
    },
  },
  {
    'kept records that are all in another file': compacted(({ anchorUuid }) => ({
      preservedMessages: { anchorUuid, uuids: ['elsewhere'] },
    })),
    'an intact compaction': talk().compact('summary', { preserves: true }).turn('u4.', 'a4.'),
  },
);
