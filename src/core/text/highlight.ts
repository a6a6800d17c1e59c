import { SugarHigh, tokenize, type ParseOptions } from 'sugar-high/core';
import * as c from 'sugar-high/lang/c';
import * as css from 'sugar-high/lang/css';
import * as go from 'sugar-high/lang/go';
import * as html from 'sugar-high/lang/html';
import * as java from 'sugar-high/lang/java';
import * as json from 'sugar-high/lang/json';
import * as python from 'sugar-high/lang/python';
import * as ruby from 'sugar-high/lang/ruby';
import * as rust from 'sugar-high/lang/rust';
import * as plainShell from 'sugar-high/lang/shell';
import * as sql from 'sugar-high/lang/sql';
import * as toml from 'sugar-high/lang/toml';
import * as typescript from 'sugar-high/lang/typescript';
import * as yaml from 'sugar-high/lang/yaml';

/** A `#` inside a word, as in a URL, begins no comment, and what follows it does run. */
const shell: ParseOptions = {
  ...plainShell,
  onCommentStart: (character, _, at, code) => Number(character === '#' && !code[at - 1]?.trim()),
};

/** Each grammar, with the names and file extensions that it is for. */
const GRAMMARS: [ParseOptions, string][] = [
  [c, 'c h cpp cc hpp'],
  [css, 'css'],
  [go, 'go golang'],
  [html, 'html xhtml xml svg xsd xsl rss atom plist'],
  [java, 'java jsp'],
  [json, 'json jsonc json5 jsonl'],
  [python, 'python py'],
  [ruby, 'ruby rb gemspec podspec'],
  [rust, 'rust rs'],
  [shell, 'shell bash sh zsh console'],
  [sql, 'sql'],
  [toml, 'toml ini'],
  [typescript, 'typescript ts tsx mts cts javascript js jsx mjs cjs'],
  [yaml, 'yaml yml'],
];
const BY_NAME = new Map(GRAMMARS.flatMap(([grammar, names]) => names.split(' ').map((name) => [name, grammar])));

/** A stretch of code. One with no `kind` has no colour. */
export interface Span {
  kind?: string;
  text: string;
}

const KINDS = ['keyword', 'string', 'comment', 'class', 'property', 'entity'];
/** In a command, a capital letter or a dot says nothing about a word. */
const SHELL_KINDS = ['keyword', 'string', 'comment'];
const DIFF_KINDS: Record<string, string> = { '+': 'added', '-': 'removed', '@': 'comment' };

// The page highlights on its own thread, and some grammars take quadratic time on a long line.
const LONGEST_TEXT = 8000;
const LONG_LINE = /^.{1000}/m;

/** Code in coloured spans, or undefined where it stays plain. `language` is a name or a file extension. */
export function highlight(code: string, language: string): Span[] | undefined {
  if (code.length > LONGEST_TEXT || LONG_LINE.test(code)) return undefined;
  if (/^(diff|patch)$/.test(language)) return code.split(/^/m).map((text) => ({ kind: DIFF_KINDS[text[0]!], text }));
  const grammar = BY_NAME.get(language);
  if (!grammar) return undefined;
  const spans: Span[] = [];
  for (const [type, text] of tokenize(code, grammar)) {
    const kind = (grammar === shell ? SHELL_KINDS : KINDS).find((one) => one === SugarHigh.TokenTypes[type]);
    const last = spans.at(-1);
    if (last && last.kind === kind) last.text += text;
    else spans.push({ kind, text });
  }
  // Colours must never change what is read.
  return spans.map(({ text }) => text).join('') === code ? spans : undefined;
}
