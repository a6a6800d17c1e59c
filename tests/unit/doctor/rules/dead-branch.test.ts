import { checkRule, talk, WHOLE } from '../check-rule';

const stale = () => talk().pointer().from('a1.').turn('u4.', 'a4.');

checkRule('dead-branch', {
'a pointer at an old branch': { file: stale(), says: '1 newer reply', choice: 0, touches: [], sends: 'u1. a1. u4. a4.' },
'the same, staying there': { file: stale(), choice: 1, touches: [], sends: WHOLE },
}, {
 'a rewind': talk().from('a1.').turn('u4.', 'a4.'),
'a branch that was chosen': stale().beside({ type: 'last-prompt', leafUuid: talk().tip, explicit: true }),
'forks from parallel calls and progress rows': talk().prompt('u4.').progress().from('u4.').call({}, {}).answer('a4.'),
'a fork from a local command': talk().chain({ type: 'system', subtype: 'local_command', content: '/cost' }).from('a3.').turn('u4.', 'a4.') });
