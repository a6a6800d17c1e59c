import type { LineId } from '../bytes/document';
import type { Secret } from '../redact/secret';
import type { Refusal } from '../text/refusal';
import type { Transcript } from '../transcript/transcript';

/** A session's subagent transcripts and stored outputs, by their path inside its folder. */
export type SideFiles = ReadonlyMap<string, Transcript>;

/** What a command would do. Nothing has happened until the session adopts `after`. */
export interface Plan {
  /** A few words for the Undo button. */
  label: string;
  after: Transcript;
  /** The side files that change. */
  sideFiles?: SideFiles;
  /** What else the change touches, in the user's words. */
  consequences: string[];
  /** For an edit, where else the old text stands. */
  copies?: string;
  /** The values that it takes out, so that an export can be searched for them. */
  redacted?: readonly Secret[];
}

export type Planner<C> = (transcript: Transcript, command: C, sideFiles: SideFiles) => Plan | Refusal;

/** A whole line, or one block of its record. */
export interface Target {
  line: LineId;
  block?: number;
}

export const GONE = 'That row is no longer in the session.';

/** The labels of the changes that take text out, after which a backup holds what the session no longer does. */
export const REDACTION = 'redaction';
export const REPLACEMENT = 'replacement';
