import { useState } from 'react';

const CONFIRMATION_TIME = 1500;

export function CopyButton({ text, label = 'Copy' }: { text: string | (() => Promise<string>); label?: string }) {
  const [isCopied, setCopied] = useState(false);
  async function copy(): Promise<void> {
    await navigator.clipboard.writeText(typeof text === 'string' ? text : await text());
    setCopied(true);
    setTimeout(() => setCopied(false), CONFIRMATION_TIME);
  }
  return <button onClick={copy}>{isCopied ? 'Copied' : label}</button>;
}

/** A command to paste into a terminal. */
export function ShellCommand({ command }: { command: string }) {
  return (
    <div className="shell-command">
      <code>{command}</code>
      <CopyButton text={command} />
    </div>
  );
}
