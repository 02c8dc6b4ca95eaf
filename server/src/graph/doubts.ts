// The doubts that names and selectors share.
import { defineMessages } from '../model/message';
import { describe, type KubeObject } from '../model/object';
import { isFinal } from './deployed';
import { unknown, type Doubt, type Unknown } from './edge';

const say = defineMessages({
  computed:
    'A template or a variable fills it in, and Leadline does not have the value or may not show it. Check the rendered output.',
  notRendered:
    'A build may change or add to this file, and no render of it is available. Run "leadline check" to see why, and fix that.',
  partlyRendered:
    'Some of the values or files of this build are not available, and they may declare it. Run "leadline check" to see which.',
  incomplete: 'Something else may add to this build. Check the overlay or the declaration that deploys it.',
  unfetched: 'A part of this build is not downloaded, and may have it. Run "leadline fetch" to have it checked.',
  excerpt:
    'This object is an excerpt of a cluster or of another object, so Leadline cannot see the rest. Check its manifests.',
  elsewhere:
    '{other} is in another build or in a template, which may or may not be deployed with this. Put both in one build to have it checked.',
});

export const computed = (): Unknown => unknown(say.computed());

export const elsewhere = (other: KubeObject): Unknown => unknown(say.elsewhere({ other: describe(other) }));

/** It outweighs even a near miss. */
export const inMissingPart: Doubt<{ from: KubeObject }> = ({ from }) =>
  from.origin.delivery?.lacksPart ? unknown(say.unfetched()) : undefined;

export const unfinished: Doubt<{ from: KubeObject }> = ({ from }) => {
  if (from.partial) return unknown(from.origin.type === 'render' ? say.partlyRendered() : say.notRendered());
  if (isFinal(from)) return undefined;
  return unknown(from.origin.type === 'render' ? say.incomplete() : say.excerpt());
};
