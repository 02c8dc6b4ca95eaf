// The sets of inputs of a ResourceSet, as far as the files have them.
import type { Skip } from '../../../model/build';
import { quote } from '../../../model/wording';
import { childOf, type Traced } from '../../../provenance/traced';
import { placeOf } from '../../../provenance/written';
import type { Declaration, Surroundings } from '../declaration';
import { entriesAt, itemsAt, mapOf, textAt, UNKNOWN_VALUE } from '../fields';
import { objectNamed } from './lookup';

const PROVIDER = 'ResourceSetInputProvider';

/** `gap` says why there may be more. */
export function inputsOf(declaration: Declaration, surroundings: Surroundings): { sets: Traced[]; gap?: Skip } {
  const { fields, identity } = declaration;
  const skip = (skipped: string, field: Traced): Skip => ({ skipped, place: placeOf(field.from), cause: 'elsewhere' });
  const strategy = childOf(fields, 'spec', 'inputStrategy', 'name');
  if (strategy && textAt(strategy) !== 'Flatten')
    return { sets: [], gap: skip(`Leadline does not follow the input strategy ${textAt(strategy)}`, strategy) };
  const sets = itemsAt(fields, 'spec', 'inputs').map((inputs) => withBuiltIn(inputs, fields));
  let gap: Skip | undefined;
  for (const reference of itemsAt(fields, 'spec', 'inputsFrom')) {
    const name = textAt(reference, 'name');
    const provider = objectNamed(PROVIDER, name, identity.namespace, declaration, surroundings)?.fields();
    if (provider && textAt(provider, 'spec', 'type') === 'Static')
      sets.push(withBuiltIn(childOf(provider, 'spec', 'defaultValues') ?? mapOf(provider.from), provider));
    else gap ??= skip(`only the cluster knows the inputs from ${name ? quote(name) : 'its selector'}`, reference);
  }
  return { sets: sets.length > 0 || gap ? sets : [mapOf(fields.from)], gap };
}

/** The operator adds an `id` and the `provider` to each set. */
function withBuiltIn(inputs: Traced, provider: Traced): Traced {
  const { from } = inputs;
  const namespace = childOf(provider, 'metadata', 'namespace') ?? { from, content: UNKNOWN_VALUE };
  const reference = mapOf(from, [
    ['apiVersion', childOf(provider, 'apiVersion')],
    ['kind', childOf(provider, 'kind')],
    ['name', childOf(provider, 'metadata', 'name')],
    ['namespace', namespace],
  ]);
  return mapOf(from, [['id', { from, content: UNKNOWN_VALUE }], ...entriesAt(inputs), ['provider', reference]]);
}
