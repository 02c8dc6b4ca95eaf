import { builtInDefinition, builtInKinds } from '../../kubernetes/api/built-in';
import type { KindName } from '../../kubernetes/api/custom/published';
import { bestFirst, servedApis } from '../../kubernetes/api/served';
import type { Context } from '../../model/rule';
import { customKinds } from '../../predictions/api/custom';

/** The kinds that the target version serves, and the custom ones in sight. Of one kind, the best version comes first. */
export function kindsOnOffer(context: Context): KindName[] {
  const served = new Set(servedApis(context.version));
  const builtIn = builtInKinds().filter(({ apiVersion, kind }) => served.has(`${apiVersion}/${kind}`));
  const custom = customKinds(context).filter(({ apiVersion, kind }) => !builtInDefinition(apiVersion, kind));
  return [builtIn, custom].flatMap(bestFirst);
}

/** Those of add-ons would crowd the list, so they are offered once the `apiVersion` or the `kind` is written. */
export function shippedKindsFor({ apiVersion, kind }: Partial<KindName>, context: Context): KindName[] {
  const own = new Set(customKinds(context).map((known) => known.kind));
  const fits = (known: KindName): boolean => known.apiVersion === apiVersion || known.kind === kind;
  return bestFirst(
    context.scope
      .published()
      .shippedKinds()
      .filter((known) => fits(known) && !own.has(known.kind)),
  );
}
