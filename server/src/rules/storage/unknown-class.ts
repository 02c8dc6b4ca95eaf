import { isDnsSubdomain } from '../../kubernetes/names';
import { set } from '../../syntax/edit';
import { nearMiss } from '../../near-miss';
import { defineMessages } from '../../model/message';
import { mayBeSameCluster, type KubeObject } from '../../model/object';
import { defineRule } from '../../model/rule';
import type { Derived, Scope } from '../../model/scope';
import { listed, quote } from '../../model/wording';
import { CLAIM_KINDS, CLASS, phaseOf, recreating, volumesByClass } from '../../predictions/storage/claims';
import { clusterKnows } from '../../predictions/storage/classes';
import { pastedCures } from '../../commands/claim-cures';
import { FORECAST_KINDS, forecastsFor } from '../../predictions/storage/forecast';

const EFFECT = 'the claim stays Pending with: storageclass.storage.k8s.io {name} not found.';

const classNames: Derived<string[]> = (scope) => [...new Set(scope.all(CLASS).flatMap(({ name }) => name ?? []))];

const say = defineMessages({
  notInCluster: `There is no class {name} in {cluster}, so ${EFFECT} {hint}`,
  notInFiles: `There is no class {name} in {where}. Unless the cluster has one, ${EFFECT} {hint}`,
});

function classesShownWith(claim: KubeObject, scope: Scope): string[] {
  const classes = scope.inFolder(CLASS, claim.origin.folder).filter((other) => mayBeSameCluster(claim, other));
  return [...new Set(classes.flatMap(({ name }) => name ?? []))];
}

export default defineRule({
  id: 'storage/unknown-class',
  severity: 'error',
  summary: "A claim's class looks like a typo of a known one, or does not exist in the connected cluster.",
  explanation: `
With no such class and no volume of that class, the claim stays Pending with \`storageclass.storage.k8s.io "x" not
found\`. A class that is only absent from the files is not reported, because clusters bring their own.`,
  kinds: CLAIM_KINDS,
  reads: 'scope',
  live: FORECAST_KINDS,
  *check(object, context) {
    const { scope } = context;
    for (const forecast of forecastsFor(object, context)) {
      const { fate, written, claim } = forecast;
      const { className: name } = claim;
      if (
        !name ||
        (object.printed && phaseOf(object) !== 'Pending') ||
        !isDnsSubdomain(name) ||
        claim.volumeName ||
        (fate.type !== 'unknown' && fate.type !== 'no-volume')
      )
        continue;
      if (
        [scope.named(CLASS, name), scope.templates(CLASS, { name }), scope.find(volumesByClass, name)].some(
          ({ length }) => length > 0,
        )
      )
        continue;
      const names = object.printed ? classesShownWith(object, scope) : scope.derive(classNames);
      const meant = nearMiss(name, names);
      const isCertain = !object.printed && clusterKnows(scope, CLASS);
      if (!meant && !isCertain && !(object.printed && names.length > 0)) continue;
      const path = [...written.base, ...claim.classPath];
      const hint = meant
        ? `Did you mean ${quote(meant)}?`
        : names.length > 0
          ? `The classes are ${listed(names, 6)}.`
          : 'It has no classes at all.';
      yield {
        path,
        severity: fate.type === 'no-volume' ? 'error' : meant || isCertain ? 'warning' : 'info',
        ...(isCertain
          ? say.notInCluster({ name: quote(name), cluster: scope.cluster()!.context, hint })
          : say.notInFiles({ name: quote(name), where: object.printed ? 'this text' : 'these files', hint })),
        related: scope
          .named(CLASS, meant ?? '')
          .slice(0, 1)
          .map((known) => ({ object: known, path: ['metadata', 'name'], message: 'A class with a similar name' })),
        cures: pastedCures(forecast, context),
        fixes: (meant ? [meant] : names.slice(0, 4)).map((known) => ({
          id: `use:${known}`,
          title: `Change to ${quote(known)} ${recreating(written)}`,
          edits: [set(path, known)],
        })),
      };
    }
  },
});
