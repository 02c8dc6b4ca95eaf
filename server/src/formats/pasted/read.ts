import { RESOLVED_CONF } from '../../model/host-kinds';
import { FLAWED_DOCUMENT, type Origin } from '../../model/object';
import type { Piece } from '../../syntax/split';
import type { Excerpt, ReadOptions } from '../format';
import { hostSettings } from '../readers/host-settings';
import { Recogniser } from '../recognise';
import type { FileObject } from '../../model/file-object';
import { splitAtMarkup, splitAtTags } from './asides';
import { asYaml, withoutMargins } from './excerpt';
import { isFlattened, readFlattened, topLevelOfProxyConfig } from './flattened';
import { findFragments, readFragment } from './fragments';
import { isCut, linesOf, type Line } from './lines';
import { findStretches, type Stretch } from './manifests';
import { mergeSightings } from './merge';
import { printedObject } from './objects';
import { findPrintouts } from './printouts';
import { findResolvConfs, isBareResolvConf } from './resolv-confs';
import { findResolvedConfs } from './resolved-confs';

/** Each file that the text holds is a piece of its own, so that its fixes work as they do anywhere. */
export function readPasted(piece: Piece, { origin, encoding }: ReadOptions): FileObject[] {
  const lines = linesOf(piece.text).flatMap(splitAtMarkup);
  if (isBareResolvConf(lines)) return readResolvConf(piece, origin, false, encoding);

  const taken = new Set<number>();
  const manifests = findStretches(lines).flatMap((stretch) => {
    const objects = readManifest(stretch, piece, origin);
    if (objects.length > 0) for (const line of stretch.lines) taken.add(line.start);
    return objects;
  });
  const untaken = (): Line[] => lines.map((line) => (taken.has(line.start) ? { ...line, text: '```' } : line));
  const fragments = findFragments(untaken()).flatMap((fragment) => {
    for (const line of fragment.lines) taken.add(line.start);
    return readFragment(fragment, piece, origin);
  });
  const rest = untaken();
  const resolvConfs = findResolvConfs(rest).flatMap((found) =>
    readResolvConf(fileOf(found.lines, piece), origin, found.isPartial),
  );
  const resolvedConfs = findResolvedConfs(rest.flatMap(splitAtTags)).map((found) =>
    hostSettings(RESOLVED_CONF, fileOf(found, piece), { origin, partial: false }),
  );
  let ordinal = 0;
  const printed = mergeSightings(findPrintouts(rest)).flatMap((sightings, moment) => {
    const folder = moment === 0 ? origin.folder : `${origin.uri}#${moment}`;
    return sightings.map((sighting) => printedObject(sighting, piece, { ...origin, folder }, ordinal++));
  });
  return [...manifests, ...fragments, ...resolvConfs, ...resolvedConfs, ...printed];
}

/** A fix writes the lines anew, so there is none where it would wipe out a remark between them. */
function fileOf(lines: Line[], whole: Piece): Excerpt {
  const excerpt = withoutMargins(lines, whole);
  const hasRemark = lines
    .slice(1)
    .some((line, index) => /[^\s>]/.test(whole.text.slice(lines[index]!.end, line.start)));
  return hasRemark ? { ...excerpt, asWritten: () => undefined } : excerpt;
}

function readResolvConf(piece: Piece, origin: Origin, partial: boolean, encoding?: string): FileObject[] {
  const recogniser = new Recogniser(piece, origin);
  recogniser.resolvConf(piece.text, encoding, { partial });
  return recogniser.objects;
}

function readManifest({ lines, isFenced }: Stretch, whole: Piece, origin: Origin): FileObject[] {
  const isFlat = isFlattened(lines);
  const readable = isFlat ? topLevelOfProxyConfig(lines) : lines;
  if (!readable) return readFlattened(lines, whole, origin);
  const excerpt = asYaml(readable, whole);
  const partial = isFlat || lines.some((line) => isCut(line) || /: (\.\.\.|…)$/.test(line.text));
  const recogniser = new Recogniser(excerpt, origin);
  recogniser.yaml(excerpt.text, { partial });
  const isFlawed = recogniser.objects.some(({ kind, host }) => kind === FLAWED_DOCUMENT && !host);
  return isFlawed && (!isFenced || partial) ? readFlattened(lines, whole, origin) : recogniser.objects;
}
