import { session } from '../../../support/builders/session';
import { checkRule, older, talk, WHOLE } from '../check-rule';

const text = (words) => ({ type: 'text', text: words });

checkRule('empty-content', {
'an empty prompt': { file: session().turn('', 'a'), touches: [0], sends: '[Suture: this was empty.] a' },
'an empty text beside another': { file: older().prompt([text(''), text('u')]).answer('a'), touches: [0], sends: 'u a' },
'an empty answer': { file: older().turn('u1.', '').turn('u2.', 'a2.'), touches: [1, 2], sends: 'u1. u2. a2.' },
'an empty error result': { file: session().prompt('u').call({ result: '', isError: true }), touches: [2], writes: 'this was empty' },
'an empty text in a result': { file: session().prompt('u').call({ result: [text('')] }), touches: [2], writes: 'this was empty' },
'no blocks': { file: talk(older()).prompt([]), touches: [6], sends: WHOLE },
}, {
 'an answer of line breaks': older().turn('u', '\n\n').answer('a'),
'an empty successful result': older().prompt('u').call({ result: '' }),
'empty signed thinking': older().prompt('u').thinking('').answer('a') });
