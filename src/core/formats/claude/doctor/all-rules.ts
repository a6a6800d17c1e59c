import type { Rule } from './common/rule';
import { badPdf } from './rules/bad-pdf';
import { boundaryWithoutMetadata } from './rules/boundary-without-metadata';
import { brokenPreservation } from './rules/broken-preservation';
import { callWithoutResult } from './rules/call-without-result';
import { contextTooLong } from './rules/context-too-long';
import { cycle } from './rules/cycle';
import { deadBranch } from './rules/dead-branch';
import { duplicateResult } from './rules/duplicate-result';
import { duplicateToolId } from './rules/duplicate-tool-id';
import { emptyContent } from './rules/empty-content';
import { foreignToolId } from './rules/foreign-tool-id';
import { hardWrapped } from './rules/hard-wrapped';
import { hiddenFromPicker } from './rules/hidden-from-picker';
import { imageTooLarge } from './rules/image-too-large';
import { imageWrongType } from './rules/image-wrong-type';
import { incompleteDisplayCopy } from './rules/incomplete-display-copy';
import { invalidToolName } from './rules/invalid-tool-name';
import { jsonArray } from './rules/json-array';
import { loneSurrogate } from './rules/lone-surrogate';
import { longToolName } from './rules/long-tool-name';
import { lostBoundary } from './rules/lost-boundary';
import { lostMessages } from './rules/lost-messages';
import { lostSummary } from './rules/lost-summary';
import { messageMissing } from './rules/message-missing';
import { misshapenMessage } from './rules/misshapen-message';
import { missingParent } from './rules/missing-parent';
import { noConversation } from './rules/no-conversation';
import { noFinalNewline } from './rules/no-final-newline';
import { notAnImage } from './rules/not-an-image';
import { nulRun } from './rules/nul-run';
import { prettyPrinted } from './rules/pretty-printed';
import { progressBloat } from './rules/progress-bloat';
import { recordedError } from './rules/recorded-error';
import { refusedBlock } from './rules/refused-block';
import { repeatedMessageId } from './rules/repeated-message-id';
import { repeatedRecords } from './rules/repeated-records';
import { requestTooLarge } from './rules/request-too-large';
import { resultWithoutCall } from './rules/result-without-call';
import { serverToolRefused } from './rules/server-tool-refused';
import { serverToolSplit } from './rules/server-tool-split';
import { sharedLine } from './rules/shared-line';
import { subagentFile } from './rules/subagent-file';
import { syntheticEnding } from './rules/synthetic-ending';
import { thinkingAfterChange } from './rules/thinking-after-change';
import { toolInputIsText } from './rules/tool-input-is-text';
import { toolReferenceGone } from './rules/tool-reference-gone';
import { tornLine } from './rules/torn-line';
import { trailingThinking } from './rules/trailing-thinking';
import { unknownBlockType } from './rules/unknown-block-type';
import { unsignedThinking } from './rules/unsigned-thinking';
import { utf16 } from './rules/utf-16';

/** In the order of repair: lines, then links, then tool pairs, then content. Each can uncover faults of the next. */
export const RULES: readonly Rule[] = [
  utf16,
  jsonArray,
  hardWrapped,
  prettyPrinted,
  nulRun,
  sharedLine,
  misshapenMessage,
  repeatedRecords,
  tornLine,
  noFinalNewline,
  missingParent,
  cycle,
  lostBoundary,
  lostSummary,
  brokenPreservation,
  lostMessages,
  deadBranch,
  boundaryWithoutMetadata,
  messageMissing,
  incompleteDisplayCopy,
  repeatedMessageId,
  duplicateToolId,
  foreignToolId,
  duplicateResult,
  serverToolSplit,
  resultWithoutCall,
  callWithoutResult,
  longToolName,
  invalidToolName,
  toolReferenceGone,
  serverToolRefused,
  toolInputIsText,
  loneSurrogate,
  emptyContent,
  unsignedThinking,
  trailingThinking,
  unknownBlockType,
  refusedBlock,
  imageWrongType,
  notAnImage,
  imageTooLarge,
  badPdf,
  requestTooLarge,
  contextTooLong,
  progressBloat,
  thinkingAfterChange,
  recordedError,
  syntheticEnding,
  noConversation,
  subagentFile,
  hiddenFromPicker,
];
