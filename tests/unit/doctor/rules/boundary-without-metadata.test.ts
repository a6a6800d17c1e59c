import { checkRule, talk, withFields } from '../check-rule';

const bare = () => withFields(talk().compact('summary'), 'compact_boundary', { compactMetadata: undefined });

checkRule(
  'boundary-without-metadata',
  {
    'a bare boundary': { file: bare(), touches: [6], writes: '"compactMetadata":{', sends: 'summary' },
  },
  {
    'one before a later compaction': bare().compact('later'),
    'preserved records that are not in the file': withFields(talk().compact('summary'), 'compact_boundary', {
      compactMetadata: { preservedMessages: { uuids: ['gone'] } },
    }),
  },
);
