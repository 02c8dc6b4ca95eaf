import { defineMessages } from '../../model/message';
import { defineRule, reportAt } from '../../model/rule';
import { fileNames } from './shared/file-names';

const LACKS = 'Flux does not get {file}, so nothing here is deployed.';

const say = defineMessages({
  byFile: `${LACKS} The pattern {pattern} in .sourceignore leaves it out. Narrow that pattern.`,
  bySource: `${LACKS} The pattern {pattern} under "ignore" in the GitRepository leaves it out. Narrow that pattern.`,
  byDefault: `${LACKS} It leaves out {pattern} by default. A .sourceignore file with any pattern replaces those defaults.`,
  notCheckedOut: `${LACKS} Add its folder to "sparseCheckout" in the GitRepository.`,
});

const MESSAGES = { '.sourceignore': say.byFile, ignore: say.bySource, default: say.byDefault };

export default defineRule({
  id: 'gitops/ignored-file',
  severity: 'warning',
  summary: 'A build needs a file that Flux leaves out of its copy of the repository.',
  explanation: `
Flux builds from an archive of the repository. That lacks the files which match a pattern in a \`.sourceignore\` file or under the
GitRepository's \`ignore\`, and those outside its \`sparseCheckout\`. If there is no pattern at all, it lacks images, archives and
the files of CI systems. A kustomization that lists such a file then fails in the cluster, though it builds on your machine.`,
  kinds: [],
  reads: 'build',
  checkBuild: {
    *excludedFile({ field, path, root, exclusion: { by, pattern } }) {
      const file = fileNames([path], root);
      yield reportAt(field, by === 'sparseCheckout' ? say.notCheckedOut({ file }) : MESSAGES[by]({ file, pattern }));
    },
  },
});
