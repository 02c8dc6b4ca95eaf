import { isUnknown, stringAt } from '../../data';
import { malformedPart, splitImage } from '../../kubernetes/image-reference';
import { POD_KINDS } from '../../kubernetes/kinds';
import { defineMessages } from '../../model/message';
import { defineRule } from '../../model/rule';
import { quote } from '../../model/wording';
import { containersOf } from '../../predictions/pods';
import { set } from '../../syntax/edit';

const FAILS = 'The kubelet cannot parse {image}, so the container does not start: "InvalidImageName".';

const say = defineMessages({
  registry: `${FAILS} A registry is a host name with an optional port, and has no scheme.`,
  repository: `${FAILS} A repository has lower-case letters and digits, with ".", "_", "-" or "/" between them.`,
  tag: `${FAILS} A tag has 1 to 128 letters, digits, "_", "." and "-", and does not start with "." or "-".`,
  digest: `${FAILS} A digest is "sha256:" and 64 hexadecimal digits in lower case.`,
});

/** `<image>`, `[PROJECT]`, `{tag}`, `$tag`, `%tag%`, or the import path that ko builds. */
const PLACEHOLDER = /[<{$%]|\[[a-z_ -]+\]|^ko:\/\//i;
/** As in `gcr.io/PROJECT_ID/web`, which a script or the reader replaces. */
const CAPITALS = /[A-Z]{3}/;

export default defineRule({
  id: 'container/image',
  severity: 'warning',
  summary: "A container's image is not a valid reference.",
  explanation: `
The API server accepts any text as an image. The kubelet parses it as \`registry/repository:tag@digest\`, and if it cannot, the
container waits with the reason \`InvalidImageName\`. Common causes are \`https://\` in front, a doubled slash, capitals in the
repository, an empty tag and a digest that is cut short.

A placeholder, such as \`<image>\`, \`gcr.io/PROJECT_ID/web\` or \`ko://example.com/web\`, is not reported.`,
  kinds: POD_KINDS,
  reads: 'object',
  *check(object) {
    for (const container of containersOf(object)) {
      // Spaces around it are for the API server to judge.
      const image = stringAt(container.value, 'image')?.trim();
      const part = image && malformedPart(image);
      if (!part || isPlaceholder(image)) continue;
      const path = [...container.path, 'image'];
      const meant = mended(image);
      yield {
        path,
        tags: ['malformed'],
        ...say[part]({ image: quote(image) }),
        fixes: malformedPart(meant) ? [] : [{ id: 'mend', title: `Change to ${meant}`, edits: [set(path, meant)] }],
      };
    }
  },
});

function isPlaceholder(image: string): boolean {
  const { name, digest = '' } = splitImage(image);
  return isUnknown(image) || PLACEHOLDER.test(image) || CAPITALS.test(name) || CAPITALS.test(digest);
}

function mended(image: string): string {
  const tidied = image
    .replace(/^(https?|docker|oci):\/\/|^\/|\s/g, '')
    .replace(/([/:@])\1+/g, '$1')
    .replace(/:@?(?=sha256:)/, '@')
    .replace(/@(?=[a-f\d]{64}$)/, '@sha256:');
  const { name } = splitImage(tidied);
  return name.toLowerCase().replace(/\/$/, '') + tidied.slice(name.length);
}
