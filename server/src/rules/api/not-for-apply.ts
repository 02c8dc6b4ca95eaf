import { at, mapAt } from '../../data';
import { builtInDefinition } from '../../kubernetes/api/built-in';
import { appliedBytes, MOST_ANNOTATION_BYTES } from '../../kubernetes/api/update/merge';
import { defineRule } from '../../model/rule';
import { typeOf } from '../../predictions/api/type-of';
import { extentOf } from '../../predictions/api/extent';
import { defineMessages } from '../../model/message';

const HOOK = /^(helm\.sh|argocd\.argoproj\.io)\/hook$/;

const say = defineMessages({
  generatedName: 'Use kubectl create. kubectl apply stops here: "cannot use generate name with apply".',
  tooLarge:
    'At {size} KiB this needs kubectl apply --server-side. Without it: "metadata.annotations: Too long: may not be more than {most} bytes".',
});

export default defineRule({
  id: 'api/not-for-apply',
  severity: 'info',
  summary: 'The API server takes the object, but plain `kubectl apply` cannot send it.',
  explanation: `
Client-side \`kubectl apply\` keeps a copy of the object in an annotation, and annotations may hold 256 KiB in all. A larger
object, often a ConfigMap of dashboards, needs \`--server-side\`. An object with \`generateName\` and no name needs
\`kubectl create\`. Helm and Flux keep no such copy, so this is an info. Large CustomResourceDefinitions are not measured.`,
  kinds: '*',
  reads: 'object',
  *check(object) {
    const { data, document, kind } = object;
    if (kind === 'CustomResourceDefinition' || object.origin.delivery?.by || extentOf(object) !== 'whole') return;
    if (object.name === undefined && at(data, 'metadata', 'generateName') && builtInDefinition(...typeOf(object))) {
      if (Object.keys(mapAt(data, 'metadata', 'annotations') ?? {}).some((key) => HOOK.test(key))) return;
      yield { path: ['metadata', 'generateName'], key: true, ...say.generatedName() };
    }
    if (document!.text.length * 6 < MOST_ANNOTATION_BYTES) return;
    const bytes = appliedBytes(data);
    if (bytes <= MOST_ANNOTATION_BYTES) return;
    yield {
      path: ['kind'],
      ...say.tooLarge({ size: Math.ceil(bytes / 1024), most: MOST_ANNOTATION_BYTES }),
    };
  },
});
