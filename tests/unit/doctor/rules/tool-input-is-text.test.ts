import { checkRule, older } from '../check-rule';

const called = (input) => older().prompt('u').call({ input });

checkRule('tool-input-is-text', {
'JSON as text': { file: called('{ "command": "ls" }'), touches: [1], writes: '"input":{"command":"ls"}' },
'other text': { file: called('ls -l'), touches: [1], writes: '"input":{"unparsed_input":"ls -l"}' },
'a list': { file: called([1]), touches: [1], writes: '"input":{"unparsed_input":[1]}' },
null: { file: called(null), touches: [1], writes: '"input":{}' },
}, {
 'an empty input': called({}) });
