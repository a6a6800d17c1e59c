import { closeSync, openSync, writeSync } from 'node:fs';
import { imageBlock, png } from './images';
import { seeded, type Random } from './random';
import { session, toLines, type SessionBuilder } from './session';

const WORDS =
  'the a of to and in is that for it with as cart total price order test build file function value error check change user request handler config module returns should because before after café naïve'.split(
    ' ',
  );

const sentence = (random: Random) =>
  `${Array.from({ length: 6 + random.below(14) }, () => random.pick(WORDS)).join(' ')}.`;

function codeLine(random: Random) {
  const name = () => random.pick(WORDS.slice(12, -2));
  return random.pick([
    `  const ${name()}${random.below(99)} = await ${name()}.${name()}("${name()}", { ${name()}: ${random.below(999)} });`,
    `  if (!${name()}) throw new Error("${sentence(random)}");`,
    `  // ${sentence(random)}`,
    `export function ${name()}(${name()}: string): number {`,
    '}',
  ]);
}

// Drawing from pools keeps a gigabyte quick to make.
const source = seeded(0);
const SENTENCES = Array.from({ length: 2000 }, () => sentence(source));
const CODE = Array.from({ length: 5000 }, () => codeLine(source));
const SCREENSHOT = png(400, 300, source.next);

const drawn = (random: Random, pool: string[], amount: number) =>
  Array.from({ length: amount }, () => random.pick(pool));
const prose = (random: Random, amount: number) => drawn(random, SENTENCES, amount).join(' ');
const code = (random: Random, amount: number) => drawn(random, CODE, amount).join('\n');

function addCall(builder: SessionBuilder) {
  const { random, cwd } = builder;
  const filePath = `${cwd}/src/part${random.below(200)}.ts`;
  const kind = random.next();
  if (kind < 0.001) builder.bash('cat build.log', code(random, 12_000));
  else if (kind < 0.006)
    builder.call({ name: 'Read', input: { file_path: 'shot.png' }, result: [imageBlock(SCREENSHOT)] });
  else if (kind < 0.5) builder.bash(`npm test -- part${random.below(200)}`, code(random, 1 + random.below(30)));
  else if (kind < 0.8) {
    const lines = drawn(random, CODE, 10 + random.below(110));
    const file = {
      filePath,
      content: lines.join('\n'),
      numLines: lines.length,
      startLine: 1,
      totalLines: lines.length,
    };
    const result = lines.map((line, index) => `${index + 1}\t${line}`).join('\n');
    builder.call({ name: 'Read', input: { file_path: filePath }, result, display: { type: 'text', file } });
  } else {
    const [oldString, newString] = [code(random, 4), code(random, 5)];
    const input = { file_path: filePath, old_string: oldString, new_string: newString };
    const display = {
      filePath,
      oldString,
      newString,
      originalFile: `${code(random, 80)}\n${oldString}`,
      structuredPatch: [],
    };
    builder.call({ name: 'Edit', input, result: 'The file has been updated.', display });
  }
}

/** One turn like a real one: about 3 KB a record, with now and then an image or a very long line. */
export function addLifelikeTurn(builder: SessionBuilder, prompt = prose(builder.random, 2)) {
  const { random } = builder;
  builder.prompt(prompt);
  for (let calls = 1 + random.below(10); calls > 0; calls--) {
    if (random.chance(0.3)) builder.thinking(prose(random, 5));
    if (random.chance(0.3)) builder.answer(prose(random, 1));
    addCall(builder);
  }
  builder.answer(`${prose(random, 3)}\n\n\`\`\`ts\n${code(random, 5)}\n\`\`\`\n\n- **${prose(random, 1)}**`);
  return builder.pointer(prompt.slice(0, 200));
}

const TURNS_PER_COMPACTION = 12;

/** Writes a healthy session of at least `size` bytes, a turn at a time. */
export function writeLifelike(path: string, size: number, builder = session()) {
  const file = openSync(path, 'w');
  for (let written = 0, turn = 1; written < size; turn++) {
    if (turn % TURNS_PER_COMPACTION === 0) builder.compact(prose(builder.random, 30));
    addLifelikeTurn(builder);
    written += writeSync(file, toLines(builder.records.splice(0)));
  }
  closeSync(file);
  return path;
}
