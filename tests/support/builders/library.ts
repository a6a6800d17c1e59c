import { createHash } from 'node:crypto';
import { appendFileSync, mkdirSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { addLifelikeTurn, writeLifelike } from './lifelike';
import { seeded } from './random';
import { session, toLines, type SessionBuilder } from './session';

export const HOUR = 3_600_000;
export const DAY = 24 * HOUR;

/** Writes a file that was last changed `age` milliseconds ago. */
export function writeAged(path: string, content: string | Uint8Array, age = HOUR) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return setAge(path, age);
}

export function setAge(path: string, age = HOUR) {
  const time = new Date(Date.now() - age);
  utimesSync(path, time, time);
  return path;
}

/** Where a client keeps a session, under a `.claude` folder. */
export const pathIn = (claude: string, { cwd, fileName }: SessionBuilder) =>
  join(claude, 'projects', cwd.replaceAll(/[^a-z0-9]/gi, '-'), fileName);

export const sideOf = (path: string, side: string) => join(path.replace(/\.jsonl$/, ''), side);

/** A subagent's transcript of one turn. */
export function subagentOf(parent: SessionBuilder, prompt: string, answer: string) {
  const { records } = session({ seed: parent.random.below(1e9), cwd: parent.cwd }).turn(prompt, answer);
  return toLines(records.map((record) => ({ ...record, isSidechain: true, sessionId: parent.id })));
}

/** Adds a turn to a session and its file, as a running client does. Gives the new lines. */
export function appendTurn(path: string, builder: SessionBuilder, prompt: string, answer: string) {
  const lines = toLines(builder.turn(prompt, answer).records.slice(-2));
  appendFileSync(path, lines);
  return lines;
}

/** A session whose subagent and stored output both say `word`, with those side files by their paths. */
export function withSideFiles(word: string, seed = 5) {
  const stored = '<persisted-output>\nSaved to /x/tool-results/big.txt\n</persisted-output>';
  const built = session({ seed })
    .prompt('Survey the shop')
    .call({ name: 'Agent', input: { description: 'Look around' }, display: { agentId: 'a1' } })
    .bash('cat big.log', stored)
    .answer('Surveyed');
  const sides = {
    'subagents/agent-a1.jsonl': subagentOf(built, 'Look around', `The helper saw ${word} here`),
    'tool-results/big.txt': `first line\nthe log has ${word} too\n`,
  };
  return { built, sides };
}

/** A word that stands only in the first prompt of the session with this number. */
export const markerOf = (index: number) => `marker${String(index).padStart(5, '0')}x`;

/**
 * Writes healthy, lifelike sessions under `claude`/projects: about `bytes` in all, most of them small and a few large,
 * over the last 20 days. One in ten has a subagent, and one in three a generated title. Gives every file's path.
 */
export function writeLibrary(claude: string, { sessions = 2000, bytes = 1e9, projects = 40 } = {}) {
  const random = seeded(7);
  const weights = Array.from({ length: sessions }, () => 0.05 + random.next() ** 4);
  let [weightLeft, bytesLeft] = [weights.reduce((sum, weight) => sum + weight, 0), bytes];
  return weights.flatMap((weight, index) => {
    const builder = session({ seed: 1000 + index, cwd: `/home/dev/project${index % projects}` });
    const [path, age] = [pathIn(claude, builder), HOUR + random.below(20 * DAY)];
    mkdirSync(dirname(path), { recursive: true });
    addLifelikeTurn(builder, `Look into ${markerOf(index)} for me`);
    if (index % 3 === 0) builder.beside({ type: 'ai-title', aiTitle: `Generated title ${index}` });
    setAge(writeLifelike(path, Math.max(1, (bytesLeft * weight) / weightLeft), builder), age);
    weightLeft -= weight;
    bytesLeft -= statSync(path).size;
    if (index % 10 !== 0) return path;
    const subagent = subagentOf(builder, 'Survey the code', 'Surveyed.');
    return [path, writeAged(sideOf(path, `subagents/agent-a${index}.jsonl`), subagent, age)];
  });
}

/** Writes a backup of the session at `path`, made `age` ago, and gives its folder. */
export function writeKept(path: string, age: number, contents: Record<string, string>) {
  const stamp = new Date(Date.now() - age).toISOString().replace(/[-:.]/g, '');
  const folder = join(dirname(path), '.suture-backups', `${stamp}-v1-backup-${basename(path, '.jsonl')}.bak`);
  const files = Object.entries(contents).map(([from, content], at) => {
    const { size } = statSync(writeAged(join(folder, `${at}.bak`), content, age));
    return { path: from, stored: `${at}.bak`, size, sha256: createHash('sha256').update(content).digest('hex') };
  });
  writeAged(join(folder, 'manifest.json'), JSON.stringify({ version: 1, title: 'Kept', files }), age);
  return folder;
}
