// The faults that show only once every declaration has been followed.
import type { SourceFault } from '../../model/deployment';
import type { Files } from '../../model/files';
import { holdToProject } from './argo/project';
import { fileOf, type Course, type Followed } from './declaration';
import { textAt } from './fields';
import { dataFaults } from './flux/data-sources';
import { forgottenVariables } from './flux/forgotten-variables';
import { referenceFaults } from './flux/references';
import { compareVariables } from './flux/undefined-variables';
import { invalidNames } from './flux/variable-names';
import { misspeltNames } from './misspelt-names';

type IsPartial = (uri: string) => boolean;

export function crossCheck(all: readonly Followed[], files: Files, isPartial: IsPartial): void {
  const ofFlux = all.filter(({ course }) => course.delivery.by === 'Flux');
  for (const { declaration, course, surroundings } of ofFlux)
    addFaults(course, [
      ...referenceFaults(declaration, surroundings),
      ...dataFaults(declaration, surroundings),
      ...course.parts.flatMap(invalidNames),
    ]);
  compareVariables(ofFlux);
  for (const [course, fault] of forgottenVariables(ofFlux, files)) addFaults(course, [fault]);
  for (const [{ course }, faults] of misspeltNames(all)) addFaults(course, faults);
  for (const followed of all) checkProject(followed, isPartial);
}

/** A finding is shown, moved and cured only in files that its deployment reads. */
function addFaults(course: Course, faults: SourceFault[]): void {
  const places = faults.flatMap((fault) => [fault, ...(fault.report.related ?? [])]);
  course.faults = [...(course.faults ?? []), ...faults];
  course.inputs = [...(course.inputs ?? []), ...places.map(({ object }) => object.origin.uri)];
}

/** A project that its cluster does not deploy counts as it is written, unless a patch may change it. */
function checkProject({ declaration, course, surroundings: { loose } }: Followed, isPartial: IsPartial): void {
  if (!course.application) return;
  const name = textAt(course.application, 'spec', 'project');
  const deployed = declaration.cluster.named('AppProject', name);
  const written = loose.named('AppProject', name);
  if (deployed.length > 0 || !written.some((project) => isPartial(fileOf(project))))
    holdToProject(course, course.application, deployed.length > 0 ? deployed : written);
}
