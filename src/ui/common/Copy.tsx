import { useState } from 'react';
import type { Pasteable, Shell } from '../../core/text/shell-commands';
import { storedSetting } from '../state/stored-setting';
import { Choice } from './fields';

const CONFIRMATION_TIME = 1500;

/** Whether something was copied a moment ago, and the function that says so. */
export function useCopied(): [boolean, () => void] {
  const [isCopied, setCopied] = useState(false);
  function confirm(): void {
    setCopied(true);
    setTimeout(() => setCopied(false), CONFIRMATION_TIME);
  }
  return [isCopied, confirm];
}

export function CopyButton({ text, label = 'Copy' }: { text: string | (() => Promise<string>); label?: string }) {
  const [isCopied, confirm] = useCopied();
  async function copy(): Promise<void> {
    await navigator.clipboard.writeText(typeof text === 'string' ? text : await text());
    confirm();
  }
  return <button onClick={copy}>{isCopied ? 'Copied' : label}</button>;
}

/** Text to paste elsewhere. A command for a terminal goes through `ShellCommands`. */
export function Snippet({ text }: { text: string }) {
  return (
    <div className="shell-command beside">
      <code>{text}</code>
      <CopyButton text={text} />
    </div>
  );
}

const SHELLS: Record<Shell, string> = { posix: 'bash, zsh or fish', powershell: 'PowerShell' };
const [useShell, changeShell] = storedSetting<Shell>(
  'shell/v1/',
  'chosen',
  navigator.userAgent.includes('Windows') ? 'powershell' : 'posix',
);

interface Step {
  title?: string;
  command: Pasteable;
  note?: string;
}

/** Commands to paste into a terminal, for the shell that the user chose, or else the usual one of their system. */
export function ShellCommands({ steps }: { steps: Step[] }) {
  const shell = useShell();
  return (
    <>
      <div className="line">
        <span className="muted">Commands for</span>
        <Choice label="Shell" options={SHELLS} chosen={shell} onChange={(chosen) => changeShell(() => chosen)} />
      </div>
      {steps.map(({ title, command, note }) => (
        <div key={command.posix}>
          {title && <h3>{title}</h3>}
          <Snippet text={command[shell]} />
          {note && <small>{note}</small>}
        </div>
      ))}
    </>
  );
}
