import { createElement, createContext, memo, use, type ReactNode } from 'react';
import type { Clip } from '../../core/conversation/row-view';
import { highlight, type Span } from '../../core/text/highlight';
import { count } from '../../core/text/words';
import { useCopied } from '../common/Copy';
import { warnOfSecrets } from '../download/unredacted';

/** What to mark in the text drawn below. */
export const MarkPattern = createContext<RegExp | undefined>(undefined);

export const MOST_MARKS = 200;

function withMarks(text: string, pattern: RegExp | undefined): ReactNode {
  if (!pattern) return text;
  const parts: ReactNode[] = [];
  let end = 0;
  for (const { 0: match, index } of text.matchAll(new RegExp(pattern, `${pattern.flags}g`))) {
    parts.push(text.slice(end, index), <mark key={index}>{match}</mark>);
    end = index + match.length;
    if (parts.length >= MOST_MARKS * 2) break;
  }
  return [...parts, text.slice(end)];
}

/** Text with its matches marked. It stands in an element of its own if `as` names one. */
export function Marked({ text, as, className }: { text: string; as?: string; className?: string }): ReactNode {
  const marked = withMarks(text, use(MarkPattern));
  return as ? createElement(as, { className }, marked) : marked;
}

const draw = ({ kind, text }: Span, key: number): ReactNode =>
  kind ? createElement('span', { key, className: `code-${kind}` }, text) : text;

/** `language` is a name or a file extension. Any other gives plain text. */
export const Code = memo(function Code({ text, language = '' }: { text: string; language?: string }) {
  // Colours would split a match among their elements.
  const hasMatch = use(MarkPattern)?.test(text);
  return (
    <pre className="code">
      <code>{(hasMatch ? undefined : highlight(text, language))?.map(draw) ?? <Marked text={text} />}</code>
    </pre>
  );
});

export const More = ({ clip: { more } }: { clip: Clip }) =>
  more > 0 && <small>{count(more, 'more character is', 'more characters are')} not shown.</small>;

export function Clipped({ clip, language }: { clip: Clip; language?: string }) {
  return (
    <>
      <Code text={clip.text} language={language} />
      <More clip={clip} />
    </>
  );
}

/** Copies text of the session, and says so if it holds a secret. */
export async function copyText(text: string, what: string): Promise<void> {
  await navigator.clipboard.writeText(text);
  await warnOfSecrets(new Blob([text]), `The ${what} that you copied`);
}

interface CopyProps {
  what: string;
  text: () => Promise<string | undefined> | string;
  label?: string;
  shortcut?: string;
}

/** Its word is drawn by the style sheet, so that it is no part of the text around it. */
export function CopyText({ what, text, label = `Copy ${what}`, shortcut }: CopyProps) {
  const [isCopied, confirm] = useCopied();
  async function copy(): Promise<void> {
    const whole = await text();
    if (whole === undefined) return;
    await copyText(whole, what);
    confirm();
  }
  return (
    <button
      className="quiet copy"
      aria-label={label}
      data-word={isCopied ? 'Copied' : 'Copy'}
      data-shortcut={shortcut}
      onClick={copy}
    />
  );
}

export function Copyable({ children, ...copy }: CopyProps & { children: ReactNode }) {
  return (
    <div className="copyable">
      {children}
      <CopyText {...copy} />
    </div>
  );
}

export function CodeBlock({ text, language }: { text: string; language?: string }) {
  return (
    <Copyable what="code" text={() => text}>
      <Code text={text} language={language} />
    </Copyable>
  );
}
