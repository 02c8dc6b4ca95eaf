import { uncordoned, type Fleet, type Node } from '../../../kubernetes/scheduling/fleet';
import type { Report } from '../../../model/rule';
import { named } from '../../../commands/kubectl';

const MOST_CHOICES = 3;

/** Each names only nodes that the pods need, because the others are cordoned for reasons of their own. */
export function uncordoning({ nodes }: Fleet, fitsOn: (nodes: Node[]) => boolean): NonNullable<Report['commands']> {
  const cordoned = nodes.filter(({ isCordoned }) => isCordoned);
  const suffice = (opened: Node[]): boolean =>
    fitsOn(nodes.map((node) => (opened.includes(node) ? uncordoned(node) : node)));
  if (cordoned.length === 0 || !suffice(cordoned)) return [];
  const choices: Node[][] = [];
  for (const node of cordoned) if (choices.length < MOST_CHOICES && suffice([node])) choices.push([node]);
  if (choices.length === 0) {
    let needed = cordoned;
    for (const node of cordoned.toReversed()) {
      const others = needed.filter((other) => other !== node);
      if (suffice(others)) needed = others;
    }
    choices.push(needed);
  }
  return choices.map((opened) => {
    const names = opened.map(({ name }) => name).sort();
    return {
      commandId: 'uncordon',
      title: `Uncordon ${named('node', names)}, unless a drain or maintenance is still under way there`,
      words: ['kubectl', 'uncordon', ...names],
    };
  });
}
