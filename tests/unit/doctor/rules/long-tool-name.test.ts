import { session } from '../../../support/builders/session';
import { checkRule, older } from '../check-rule';

const named = (builder, length) => builder.prompt('u').call({ name: 'n'.repeat(length) });

checkRule('long-tool-name', {
'a name of 201 characters': { file: named(older(), 201), touches: [1], writes: `"${'n'.repeat(200)}"` },
'the same, which the current client shortens': { file: named(session(), 201), severity: 'note', touches: [1] },
}, {
 'a name of 200': named(older(), 200) });
