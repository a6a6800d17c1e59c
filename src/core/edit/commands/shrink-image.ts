import type { LineId } from '../../bytes/document';
import type { Path } from '../../bytes/json-spans';
import { refuse } from '../../text/refusal';
import { revise } from '../draft';
import { setImage } from '../media';
import { GONE, type Planner } from '../plan';

export interface MediaPlace {
  line: LineId;
  path: Path;
}

/** Puts a smaller image in the place of one. */
export interface ShrinkImage extends MediaPlace {
  kind: 'shrink-image';
  type: string;
  data: string;
}

export const shrinkImage: Planner<ShrinkImage> = (transcript, { line, path, type, data }) => {
  const entry = transcript.entry(line);
  const media = entry?.blocks.flatMap((block) => block.media).find((item) => item.path.join() === path.join());
  if (!entry || !media) return refuse(GONE);
  return {
    label: 'shrink image',
    after: revise(transcript, (draft) => setImage(draft, entry, media, type, data)),
    consequences: [`Replaces the ${media.width} × ${media.height} px image with a smaller copy.`],
  };
};
