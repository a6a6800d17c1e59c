import { imageBlock } from './images';
import { SessionBuilder, type Fields } from './session';

/** The markers in a value, in order. Every block of a varied session holds one of its own. */
export const markersIn = (value: unknown): string[] => JSON.stringify(value)?.match(/mk\d+x/g) ?? [];

/** `spell` can write this character as bytes that are not UTF-8. */
const FLAVOURS = ['plain', 'café \ufffd', '"quoted" \\ a/b', 'two\nlines\t🧵', '{"type":"user"}', '\u2028 日本語'];

/** A healthy session that knows, apart from Suture's model of resume, what the model should be sent. */
export class VariedSession extends SessionBuilder {
  /** The markers that resume should send, in order. */
  expected: string[] = [];
  private markers = 0;
  private readonly isCurrent: boolean;

  constructor(seed: number, version = '2.1.358') {
    super({ seed, version });
    // The current client sends thinking only if it still offers the model that wrote it.
    this.model = 'claude-opus-4-6';
    this.isCurrent = version === '2.1.358';
  }

  /** Text with a fresh marker. */
  words({ isSent = true } = {}) {
    const marker = `mk${++this.markers}x`;
    if (isSent) this.expected.push(marker);
    return `${marker} widget ${this.random.pick(FLAVOURS)}`;
  }

  ask(content: string | Fields[] = this.words()) {
    this.prompt(content);
    const { uuid: messageId } = this.last;
    return this.random.chance(0.3)
      ? this.beside({ type: 'file-history-snapshot', messageId, snapshot: { messageId, trackedFileBackups: {} } })
      : this;
  }

  finish() {
    this.answer(this.words());
    if (this.random.chance(0.3)) this.chain({ type: 'system', subtype: 'turn_duration', durationMs: 1200 });
    return this.isCurrent && this.random.chance(0.7) ? this.pointer() : this;
  }

  calls(amount: number) {
    const inputs = Array.from({ length: amount }, () => ({ command: this.words(), timeout: 5 }));
    return this.call(
      ...inputs.map((input) => {
        const stdout = this.words();
        const result = this.random.chance(0.3) ? [{ type: 'text', text: stdout }] : stdout;
        return { input, result, display: { stdout, stderr: '' }, isError: this.random.chance(0.2) };
      }),
    );
  }

  compacted({ preserves = false } = {}) {
    const kept = preserves && this.isCurrent && this.last.type === 'assistant' ? markersIn(this.last.message) : [];
    this.expected = [];
    this.compact(this.words(), { preserves: kept.length > 0 });
    this.expected.push(...kept);
    return this;
  }
}

const toolId = ({ random }: VariedSession, prefix = 'toolu') => `${prefix}_${random.token(24)}`;

/** Each adds one turn. */
const TURNS = {
  plain: (s) => s.ask().finish(),
  thinking: (s) => s.ask().thinking(s.words()).finish(),
  call: (s) => s.ask().thinking(s.words()).answer(s.words()).calls(1).calls(1).finish(),
  parallel: (s) =>
    s
      .ask()
      .answer(s.words())
      .calls(2 + s.random.below(2))
      .finish(),
  multiBlock(s) {
    s.ask([s.words(), s.words()].map((text) => ({ type: 'text', text })));
    const ids = [toolId(s), toolId(s)];
    s.reply([
      { type: 'thinking', thinking: s.words(), signature: s.random.token(64) },
      { type: 'text', text: s.words() },
      ...ids.map((id) => ({ type: 'tool_use', id, name: 'Bash', input: { command: s.words() } })),
    ]);
    s.prompt(ids.map((id) => ({ type: 'tool_result', tool_use_id: id, content: s.words() }))).finish();
  },
  progress(s) {
    const id = toolId(s);
    s.ask().reply([{ type: 'tool_use', id, name: 'Bash', input: { command: s.words() } }]);
    const call = s.tip;
    for (const output of ['one', 'two']) s.progress(output).last.parentToolUseID = id;
    // Some clients hang the result from the last progress row, and others from the call.
    if (s.random.chance(0.5)) s.tip = call;
    s.prompt([{ type: 'tool_result', tool_use_id: id, content: s.words() }], { sourceToolAssistantUUID: call });
    s.chain({ type: 'attachment', attachment: { type: 'hook_success', hookName: 'lint', toolUseID: id } }).finish();
  },
  image: (s) => s.ask([{ type: 'text', text: s.words() }, imageBlock()]).finish(),
  serverTool(s) {
    const id = toolId(s, 'srvtoolu');
    s.ask().reply([{ type: 'server_tool_use', id, name: 'web_search', input: { query: s.words() } }]);
    s.reply([{ type: 'web_search_tool_result', tool_use_id: id, content: [] }]).finish();
  },
  rewind(s) {
    const { tip } = s.ask().finish();
    s.turn(s.words({ isSent: false }), s.words({ isSent: false })).tip = tip;
    s.ask().finish();
  },
  subagent(s) {
    const { tip } = s.ask().answer(s.words());
    s.prompt(s.words({ isSent: false }), { parentUuid: null, isSidechain: true });
    s.answer(s.words({ isSent: false }), { isSidechain: true }).tip = tip;
    s.ask().finish();
  },
  compaction: (s) => s.ask().finish().compacted().ask().finish(),
  preserving: (s) => s.ask().answer(s.words()).compacted({ preserves: true }).ask().finish(),
  title: (s) => s.ask().finish().beside({ type: 'summary', summary: 'A widget title', leafUuid: s.tip }),
} satisfies Record<string, (session: VariedSession) => unknown>;

export type TurnKind = keyof typeof TURNS;
export const TURN_KINDS = Object.keys(TURNS) as TurnKind[];

export function varied({ seed, turns, version }: { seed: number; turns: TurnKind[]; version?: string }) {
  const built = new VariedSession(seed, version);
  for (const kind of turns) TURNS[kind](built);
  return built;
}
