// The grammar of github.com/distribution/reference, by which the kubelet parses a container's image.

const LABEL = /^[a-z\d](?:[a-z\d-]*[a-z\d])?$/i;
const COMPONENT = /^[a-z\d]+(?:(?:[._]|__|-+)[a-z\d]+)*$/;
const TAG = /^\w[\w.-]{0,127}$/;
const DIGEST = /^(?:sha256:[a-f\d]{64}|sha384:[a-f\d]{96}|sha512:[a-f\d]{128})$/;
const LONGEST_NAME = 255;

export interface ImageReference {
  /** The registry and the repository. */
  name: string;
  tag?: string;
  digest?: string;
}

export type ImagePart = 'registry' | 'repository' | 'tag' | 'digest';

/** It takes any text. */
export function splitImage(image: string): ImageReference {
  const at = image.indexOf('@');
  const [tagged, digest] = at < 0 ? [image] : [image.slice(0, at), image.slice(at + 1)];
  const colon = tagged.indexOf(':', tagged.lastIndexOf('/') + 1);
  return colon < 0 ? { name: tagged, digest } : { name: tagged.slice(0, colon), tag: tagged.slice(colon + 1), digest };
}

function isRegistry(text: string): boolean {
  const host = text.replace(/:\d+$/, '');
  return /^\[[a-f\d:]+\]$/i.test(host) || host.split('.').every((label) => LABEL.test(label));
}

/** Undefined if the reference is valid. */
export function malformedPart(image: string): ImagePart | undefined {
  const { name, tag, digest } = splitImage(image);
  const [first = '', ...rest] = name.split('/');
  const hasRegistry = rest.length > 0 && !COMPONENT.test(first);
  if (hasRegistry && !isRegistry(first)) return 'registry';
  const path = hasRegistry ? rest : [first, ...rest];
  if (path.join('/').length > LONGEST_NAME || !path.every((step) => COMPONENT.test(step))) return 'repository';
  if (tag !== undefined && !TAG.test(tag)) return 'tag';
  return digest === undefined || DIGEST.test(digest) ? undefined : 'digest';
}
