import { isUnknown, mapAt, stringAt, type ValueMap } from '../../data';
import { definitionsIn, servedBy, type CustomDefinition } from '../../kubernetes/api/custom/definition';
import { validateCustom, validateTransition } from '../../kubernetes/api/custom/validate';
import { formatPath, type Refusal } from '../../kubernetes/api/refusal';
import type { Definition } from '../../kubernetes/api/schema';
import type { Validating } from '../../kubernetes/api/validation/root-field';
import type { KubeObject } from '../../model/object';
import type { DefinitionContext } from '../../model/rule';
import type { DefinitionScope, Derived } from '../../model/scope';
import { sharedDocument } from '../../syntax/document';
import { perObject } from '../../model/caching';
import { groupOf } from './own-apis';
import { judgedOnce } from './judged-once';
import { textOf, unlessPassed } from './validation';
import type { ObjectText } from '../../model/validation';
import { typeOf } from './type-of';

/** A template action on a line of its own, with more of the schema after it. */
const CONDITIONAL_FIELD = /^[ \t]*\{[{%].*\s+ (type|description|properties|[\w-]+:\s+(type|description)):/m;

const definitionsInData = perObject<CustomDefinition[], ValueMap>(definitionsIn);

/** Every cluster has its copy of a CRD, and all share one document. */
const documentOf = perObject(({ unreadText, document }) =>
  unreadText === undefined ? document : sharedDocument(unreadText),
);

const crdTexts = new WeakMap<CustomDefinition, ObjectText | undefined>();

const definitionsOf = perObject((crd): CustomDefinition[] => {
  const [{ unreadText, data }, document] = [crd, documentOf(crd)];
  if (document?.problems.length || (document?.isTemplate && CONDITIONAL_FIELD.test(document.text))) return [];
  const definitions = definitionsInData(unreadText === undefined ? data : (mapAt(document!.value) ?? {}));
  for (const each of definitions)
    crdTexts.set(each, unreadText === undefined ? textOf(crd) : { document: document!, path: [] });
  return definitions;
});

/** The definitions that may be the real one, each parsed only when it is reached. The nearest ones rule out the rest. */
function* alternatives(
  apiVersion: string,
  kind: string,
  { scope }: DefinitionContext,
  user?: KubeObject,
): Generator<CustomDefinition> {
  const { own, others } = scope.definitions(`${apiVersion} ${kind}`);
  const beside = own.filter(({ origin }) => origin.folder === user?.origin.folder);
  for (const crds of user?.origin.type === 'render' || !user ? [own, others] : [beside, [...own, ...others]]) {
    const seen = new Set<unknown>();
    // A template knows less than its render, and would let pass whatever rests on a value.
    const isRendered = crds.some(({ origin }) => origin.type === 'render');
    for (const crd of crds) {
      if (isRendered && crd.origin.type === 'file' && crd.document?.isTemplate) continue;
      const source = crd.unreadText ?? crd;
      if (seen.has(source)) continue;
      const definition = definitionsOf(crd).find((each) => each.apiVersion === apiVersion);
      if (!definition) continue;
      seen.add(source);
      yield definition;
    }
    if (seen.size > 0) return;
  }
}

function refusedByAll(
  object: KubeObject,
  context: DefinitionContext,
  judge: (definition: CustomDefinition) => Refusal[],
): Refusal[] {
  const [apiVersion = '', kind = ''] = [stringAt(object.data, 'apiVersion'), stringAt(object.data, 'kind')];
  let common: Refusal[] | undefined;
  for (const definition of alternatives(apiVersion, kind, context, object)) {
    const refusals = judge(definition);
    const paths = new Set(refusals.map(({ path }) => formatPath(path)));
    common = common?.filter(({ path }) => paths.has(formatPath(path))) ?? refusals;
    if (common.length === 0) break;
  }
  return common ?? [];
}

export function customDefinition(apiVersion: string, kind: string, context: DefinitionContext): Definition | undefined {
  const [first] = alternatives(apiVersion, kind, context);
  return first;
}

interface CustomKind {
  apiVersion: string;
  kind: string;
}

const allKinds: Derived<CustomKind[], DefinitionScope> = (scope) => {
  const { own, others } = scope.definitions('');
  const served = [...own, ...others].flatMap(({ data }) => servedBy(data));
  return [...new Map(served.map(({ apiVersion, kind }) => [`${apiVersion} ${kind}`, { apiVersion, kind }])).values()];
};

const kindsOfGroup: Derived<CustomKind[], DefinitionScope> = (scope, group) =>
  scope.derive(allKinds).filter(({ apiVersion }) => groupOf(apiVersion) === group);

/** Every served version of every custom kind in sight. */
export const customKinds = ({ scope }: DefinitionContext): readonly CustomKind[] => scope.derive(allKinds);

/** Those in the group of this API version. */
export function customKindsBeside(apiVersion: string, { scope }: DefinitionContext): readonly CustomKind[] {
  return scope.derive(kindsOfGroup, groupOf(apiVersion));
}

const validateOnce = judgedOnce(validateCustom);

export function customRefusals(object: KubeObject, context: DefinitionContext, options: Validating): Refusal[] {
  return refusedByAll(object, context, (definition) =>
    unlessPassed(object, context, options, crdTexts.get(definition), () =>
      validateOnce(object.data, definition, options),
    ),
  );
}

/** The CRD that `customRefusals` tries first. */
export function firstCrdFor(object: KubeObject, context: DefinitionContext): ObjectText | undefined {
  const [first] = alternatives(...typeOf(object), context, object);
  return first && crdTexts.get(first);
}

/** What the rules that read `oldSelf` refuse when `old` becomes `merged`. */
export function transitionRefusals(
  object: KubeObject,
  merged: ValueMap,
  old: ValueMap,
  context: DefinitionContext,
): Refusal[] {
  const { version, versionAssumed } = context;
  const options = { version, versionAssumed, isUnknown, partial: false };
  return refusedByAll(object, context, (definition) => validateTransition(merged, old, definition, options));
}
