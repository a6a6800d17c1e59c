import { following, saving } from './session/save';
import { opening } from './session/open';
import { Session } from './session/session';
import { keeping } from './session/unsaved-work';
import { activity } from './tools/activity';
import { branching } from './tools/branches';
import { comparing } from './tools/comparison';
import { doctoring, resuming } from './tools/doctor';
import { editing } from './tools/edits';
import { exporting } from './tools/exports';
import { reading } from './tools/rows';
import { redacting } from './tools/secrets';
import { slimming } from './tools/slim';
import { typing } from './tools/typed-text';

/** All that the page can ask of one session. Each feature adds its own calls. */
export function createEngine() {
  const session = new Session();
  return {
    ...opening(session),
    ...reading(session),
    ...editing(session),
    ...typing(session),
    ...doctoring(session),
    ...resuming(session),
    ...redacting(session),
    ...branching(session),
    ...slimming(session),
    ...keeping(session),
    ...exporting(session),
    ...comparing(session),
    ...following(session),
    ...saving(session),
    ...activity(session),
  };
}
