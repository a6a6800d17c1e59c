import { checkRule, talk, WHOLE } from '../check-rule';

const madeUp = () => Object.assign(talk(), { model: '<synthetic>' }).turn('u4.', 'Nothing to add.');

checkRule('synthetic-ending', {
'a made-up last reply': { file: madeUp(), severity: 'note', choice: 0, touches: [7], sends: `${WHOLE} u4.` },
}, {
 'one in mid-conversation': Object.assign(madeUp(), { model: 'claude-sonnet-4-5' }).turn('u5.', 'a5.') });
