// `export`, as the command line and the API give it. A document is for other people, so it has Share's defaults.
import { abilitiesOf } from '../../core/formats/format';
import { ownText } from '../../core/secrets/match/secret';
import { safeFileName, sessionIdOf } from '../../core/common/paths';
import type { ExportOptions } from '../api/api.d';
import { describeDoubts, describeKept, describeRemoved } from '../../core/secrets/verdict';
import { Failure, unlessRefused } from '../files/failure';
import type { Session } from '../session/session';
import { activity } from '../tools/activity';
import { exporting } from '../tools/exports';
import { resuming } from '../tools/doctor';

export const FORMATS: ExportOptions['format'][] = ['markdown', 'html', 'messages', 'brief'];

interface Exported {
  name: string;
  content: Blob;
  /** The kind of each secret that it holds, and in words what was removed, kept and not read. */
  verdict(): Promise<{ secrets: string[]; notes: string[] }>;
}

export async function exportDocument(session: Session, given: ExportOptions): Promise<Exported> {
  const { format, keepIdentity, keepImages, keepSecrets, text = [] } = given;
  const tools = exporting(session);
  if (format === 'brief') {
    const brief = unlessRefused(await activity(session).brief(given.budget));
    const content = new Blob([brief.text], { type: 'text/markdown' });
    const notes = brief.leftOut.length > 0 ? [`The budget leaves out ${brief.leftOut.join('; ')}.`] : [];
    const name = `${safeFileName(sessionIdOf(session.name))}-brief.md`;
    return { name, content, verdict: async () => ({ secrets: await tools.secretsHeldBy(content), notes }) };
  }
  if (format === 'messages') {
    if (!abilitiesOf(session.transcript).canCheck) throw new Failure(abilitiesOf(session.transcript).whyNot.check);
    const name = `${safeFileName(sessionIdOf(session.name))}.json`;
    const content = resuming(session).requestJson();
    return { name, content, verdict: async () => ({ secrets: await tools.secretsHeldBy(content), notes: [] }) };
  }
  const options = {
    format: format === 'html' ? 'html' : 'md',
    depth: 'tools',
    includesImages: keepImages === true,
    redacts: {
      own: text.filter((own) => own.trim() !== '').map(ownText),
      keepsIdentity: keepIdentity,
      keepsSecrets: keepSecrets,
    },
  } as const;
  const check = await tools.checkExport(options);
  const { name, content } = await tools.exportFile(options);
  const kept = describeKept({ identity: keepIdentity, images: keepImages && format === 'html', secrets: keepSecrets });
  const notes = [describeRemoved(check.removed!), ...kept, ...describeDoubts({ check, unopened: check.unopened })];
  const left = [...check.remaining, ...new Map(check.found.map(({ value, kind }) => [value, kind])).values()];
  return {
    name,
    content,
    verdict: async () => ({ secrets: keepSecrets ? await tools.secretsHeldBy(content) : left, notes }),
  };
}
