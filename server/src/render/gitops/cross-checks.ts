// The faults that show only once every declaration has been followed.
import type { SourceFault } from '../../model/build';
import type { Files } from '../../model/files';
import { holdToProject } from './argo/project';
import { fileOf } from './deployed';
import type { DeclaredBuild, Followed } from './declared-build';
import { textAt } from './fields';
import { dataFaults } from './flux/data-sources';
import { forgottenVariables } from './flux/forgotten-variables';
import { referenceFaults } from './flux/references';
import { compareVariables } from './flux/undefined-variables';
import { invalidNames } from './flux/variable-names';
import { misspeltNames } from './misspelt-names';

type IsPartial = (uri: string) => boolean;

export function crossCheck(all: readonly Followed[], files: Files, isPartial: IsPartial): void {
  const ofFlux = all.filter(({ declaredBuild }) => declaredBuild.delivery.by === 'Flux');
  for (const { declaration, declaredBuild, surroundings } of ofFlux)
    addFaults(declaredBuild, [
      ...referenceFaults(declaration, surroundings),
      ...dataFaults(declaration, surroundings),
      ...declaredBuild.parts.flatMap(invalidNames),
    ]);
  compareVariables(ofFlux);
  for (const [declaredBuild, fault] of forgottenVariables(ofFlux, files)) addFaults(declaredBuild, [fault]);
  for (const [{ declaredBuild }, faults] of misspeltNames(all)) addFaults(declaredBuild, faults);
  for (const followed of all) checkProject(followed, isPartial);
}

/** A finding is shown, moved and cured only in files that its build reads. */
function addFaults(declaredBuild: DeclaredBuild, faults: SourceFault[]): void {
  const places = faults.flatMap((fault) => [fault, ...(fault.report.related ?? [])]);
  declaredBuild.faults = [...(declaredBuild.faults ?? []), ...faults];
  declaredBuild.inputs = [...(declaredBuild.inputs ?? []), ...places.map(({ object }) => object.origin.uri)];
}

/** A project that its cluster does not deploy counts as it is written, unless a patch may change it. */
function checkProject({ declaration, declaredBuild, surroundings: { loose } }: Followed, isPartial: IsPartial): void {
  if (!declaredBuild.application) return;
  const name = textAt(declaredBuild.application, 'spec', 'project');
  const deployed = declaration.cluster.named('AppProject', name);
  const written = loose.named('AppProject', name);
  if (deployed.length > 0 || !written.some((project) => isPartial(fileOf(project))))
    holdToProject(declaredBuild, declaredBuild.application, deployed.length > 0 ? deployed : written);
}
