import { FLUX_MANIFESTS } from '../../../ecosystem/products/flux';
import { childOf } from '../../../provenance/traced';
import type { Declaration, Surroundings } from '../declaration';
import { textAt } from '../fields';
import { sourceNamed } from './lookup';

/** Where kubebuilder puts a project's definitions. */
const DEFINITIONS = /(^|\/)config\/crd(\/|$)/;

/** Whether a Kustomization applies Flux's own controllers or a project's CRDs, and so nothing that others name. */
export function onlyInstalls(declaration: Declaration, surroundings: Surroundings): boolean {
  const spec = childOf(declaration.fields, 'spec');
  const source = sourceNamed(childOf(spec, 'sourceRef'), declaration, surroundings);
  return textAt(source, 'spec', 'url') === FLUX_MANIFESTS || DEFINITIONS.test(textAt(spec, 'path'));
}
