// The AppProjects that an Application names.
import type { Traced } from '../../../provenance/traced';
import type { Followed } from '../declared-build';
import { fileOf } from '../deployed';
import { textAt } from '../fields';

/** One that its cluster does not deploy counts as it is written, unless a patch may change it. */
export function projectsOf(
  { declaration, declaredBuild, surroundings }: Followed,
  isPartial: (uri: string) => boolean,
): Traced[] {
  if (!declaredBuild.application) return [];
  const name = textAt(declaredBuild.application, 'spec', 'project');
  const deployed = declaration.cluster.named('AppProject', name);
  const written = surroundings.loose.named('AppProject', name);
  const mayBePatched = written.some((project) => isPartial(fileOf(project)));
  return (deployed.length > 0 || mayBePatched ? deployed : written).map((project) => project.fields());
}
