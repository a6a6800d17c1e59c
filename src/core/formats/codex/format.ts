import { sentences } from '../../common/sentences';
import type { Format } from '../format';
import { convert } from './convert';
import { resumeCopyCommand } from './doctor/copy';
import { doctor, PLANNERS } from './doctor/doctor';
import { baseOf, home } from './home';
import { codexCommands, openingOf } from './reading/about';
import { codexConversation } from './reading/conversation';
import { isBase, SOURCES } from './reading/family';
import { joined } from './reading/join';
import { resume } from './reading/resume';
import { metaOf, readEntry, sourceIn, type Entry } from './reading/rollout';
import { passagesOn } from './records/items';
import { forSharing } from './shared-copy';
import { strings } from './strings';

const RECORD =
  /^\s*\{[^\n]{0,200}"type"\s*:\s*"(session_meta|response_item|event_msg|turn_context)"[^\n]{0,200}"payload"|^\s*\{\s*"record_type"\s*:\s*"state"|^\s*\{\s*"payload"\s*:[^\n]*"type"\s*:\s*"session_meta"/m;
/** A rollout's first record, also where a formatter has spread it over lines. */
const START = /"type"\s*:\s*"session_meta"\s*,\s*"payload"\s*:\s*\{/;
const TYPES = new Set(['session_meta', 'response_item', 'event_msg', 'turn_context', 'state']);

const say = sentences({
  'unreadable-rollout': ({ name }: { name: string }) =>
    `${name} looks like a Codex rollout, but none of its lines can be read as one. Suture reads a rollout as Codex writes it, in UTF-8 with one record a line.`,
});

export const codex: Format<Entry> = {
  agent: 'Codex',
  whyNot: {
    edit: 'A Codex rollout can be repaired and redacted as a copy, but not edited. Branch it with “codex fork”, or continue it in Claude Code and edit that session.',
    saveInPlace:
      'Suture never rewrites, moves or deletes a Codex rollout, because its forks point into it by byte offset. Make a copy instead, or use “codex resume”, “codex fork”, “codex archive” or “codex delete”.',
  },
  compression: {
    magic: [0x28, 0xb5, 0x2f, 0xfd],
    advice: (name) =>
      `${name} is compressed with Zstandard, as Codex does to old rollouts, and Suture does not unpack that. Unpack a copy with “zstd -d”, and open the copy.`,
  },
  recognises: (text) => (RECORD.test(text) || START.test(text) ? 'surely' : undefined),
  whyUnreadable: ({ entries }, name) =>
    entries.some(({ type }) => TYPES.has(type)) ? undefined : say('unreadable-rollout', { name }),
  readEntry,
  conversation: codexConversation,
  joined,
  isBranch: (rollout) => sourceIn(metaOf(rollout)) !== undefined,
  skim: { opening: openingOf, passagesOn },
  home,
  sideFiles: {
    shapeOf: () => 'lines',
    namedBy: () => undefined,
    holdsMessages: (path) => !path.startsWith(SOURCES),
    isBase,
    baseOf,
  },
  strings,
  sharing: {
    copyOf: (files) =>
      new Map(
        [...files].map(([path, file]) => [path, file.shape === 'lines' ? forSharing(joined(file, files)) : file]),
      ),
    leftOut:
      'The copy keeps only the records and fields that Codex needs to resume, and leaves out the encrypted reasoning, which no check can read.',
  },
  canSaveInPlace: false,
  ownCommands: codexCommands,
  planners: PLANNERS,
  doctor,
  resume,
  resumeCopy: resumeCopyCommand,
  convert,
};
