import { builtInDefinition, builtInKinds } from '../../kubernetes/api/built-in';
import { servedApis } from '../../kubernetes/api/served';
import type { Context } from '../../model/rule';
import { customKinds } from '../../predictions/api/custom';

export interface KindName {
  apiVersion: string;
  kind: string;
}

const STABILITY = /v(\d+)(?:(alpha|beta)(\d+))?$/;

/** As Kubernetes ranks versions: stable before beta before alpha, and then the highest number. */
function rank({ apiVersion }: KindName): number {
  const [, major = 0, stage, minor = 0] = STABILITY.exec(apiVersion) ?? [];
  return (stage === 'alpha' ? 0 : stage === 'beta' ? 1e6 : 2e6) + Number(major) * 1e3 + Number(minor);
}

/** The kinds that the target version serves, and the custom ones in sight. Of one kind, the best version comes first. */
export function kindsOnOffer(context: Context): KindName[] {
  const served = new Set(servedApis(context.version));
  const builtIn = builtInKinds().filter(({ apiVersion, kind }) => served.has(`${apiVersion}/${kind}`));
  const custom = customKinds(context).filter(({ apiVersion, kind }) => !builtInDefinition(apiVersion, kind));
  return [builtIn, custom].flatMap((kinds) => kinds.toSorted((a, b) => rank(b) - rank(a)));
}
