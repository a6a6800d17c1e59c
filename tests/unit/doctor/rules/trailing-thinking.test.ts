import { session } from '../../../support/builders/session';
import { checkRule } from '../check-rule';



checkRule('trailing-thinking', {
'thinking after the answer': { file: session().turn('u1.', 'a1.').thinking('hm').turn('u2.', 'a2.'), touches: [2, 3], sends: 'u1. a1. u2. a2.' },
'several blocks of it': { file: session().turn('u1.', 'a1.').thinking('hm').thinking('so').prompt('u2.'), touches: [2, 3, 4], sends: 'u1. a1. u2.' },
}, {
 'a reply of thinking alone, which is not sent': session().prompt('u1.').thinking('hm').turn('u2.', 'a2.') });
