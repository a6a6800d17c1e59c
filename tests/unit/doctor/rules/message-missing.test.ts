import { checkRule, older, talk, withFields } from '../check-rule';



checkRule('message-missing', {
'no message': { file: withFields(talk(older()), 'a2.', { message: undefined }), touches: [3, 4], sends: 'u1. a1. u2. u3. a3.' },
'null content, which the current client skips': { file: withFields(talk(), 'u3.', { message: { content: null } }), severity: 'note', touches: [4, 5] },
}, {
 'a system record': talk(older()).chain({ type: 'system', subtype: 'turn_duration' }) });
