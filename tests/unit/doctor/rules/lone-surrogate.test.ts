import { session } from '../../../support/builders/session';
import { checkRule, older } from '../check-rule';



checkRule('lone-surrogate', {
'half a character in a prompt': { file: older().turn('🧵 \ud83e', 'a'), touches: [0], sends: '🧵 \ufffd a' },
'one nested in a result': { file: older().prompt('u').call({ result: [{ type: 'text', text: '\uddf5' }] }), touches: [2], writes: '"text":"\ufffd"' },
'one in a key of an input': { file: older().prompt('u').call({ input: { '\ud83e': 1 } }), touches: [1] },
'one in thinking': { file: older().prompt('u').thinking('\ud83e').answer('a'), touches: [1, 2], sends: 'u a' },
'one that the current client mends': { file: session().turn('\ud83e', 'a'), severity: 'note', touches: [0] },
}, {
 'a whole pair as escapes': older().turn('🧵', 'a').text().replace('🧵', '\\ud83e\\uddf5'),
'one that is never sent': older().prompt('u').call({ display: { stdout: '\ud83e' } }) });
