// What every kind of generator is read with.
import { childOf, type Traced } from '../../../provenance/traced';
import type { Written } from '../../../provenance/written';
import type { Declaration, Surroundings } from '../declaration';
import { entriesAt, mapOf } from '../fields';
import { asStrings, filledIn, opened, type Templating } from './templates';

export interface Generating extends Surroundings, Templating {
  declaration: Declaration;
  /** It is the second generator of a matrix. */
  isInner?: boolean;
  /** Called once a generator has given too many sets. */
  cutShort(): void;
}

const ofGenerators = new WeakSet<Written>();

/** Whether a set's `values` are a generator's own, which Argo CD keeps in a map that takes only strings. */
export function hasOwnValues(parameters: Traced): boolean {
  const values = childOf(parameters, 'values');
  return values !== undefined && ofGenerators.has(values.from);
}

/** A set in the form that the template takes, with its generator's `values`, which may use its parameters. */
export function withValues(own: Traced, generator: Traced, generating: Generating): Traced {
  const formed = (set: Traced): Traced => (generating.isGoTemplate ? set : asStrings(set));
  const [parameters, values] = [formed(own), childOf(generator, 'values')];
  if (!values || entriesAt(values).length === 0) return parameters;
  // Versions of Argo CD differ on whether they can use the parameters of a matrix's first generator.
  const templating = { ...generating, hasUntold: false };
  const filled = filledIn(values, generating.isInner ? opened(parameters) : parameters, templating);
  ofGenerators.add(filled.from);
  const all = formed(mapOf(own.from, [...entriesAt(parameters), ['values', filled]]));
  return templating.hasUntold ? opened(all) : all;
}
