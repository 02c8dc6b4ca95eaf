// A key that helmfile refuses. A later helmfile may have more keys, so only a near miss is certain.
import type { Failure } from '../../model/build';
import { nearMiss } from '../../near-miss';
import type { Traced } from '../../provenance/traced';
import { placeOf } from '../../provenance/written';
import { entriesAt } from '../gitops/fields';

const OF_HELM = `kubeContext verify keyring enableDNS skipSchemaValidation devel wait waitRetries waitForJobs timeout
  recreatePods force atomic rollbackOnFailure cleanupOnFail forceConflicts historyMax createNamespace skipDeps skipRefresh
  reuseValues postRenderer postRendererArgs cascade suppressOutputLineRegex disableAutoDetectedKubeVersionForDiff
  disableValidation disableOpenAPIValidation insecureSkipTLSVerify plainHttp deleteWait deleteTimeout syncReleaseLabels
  takeOwnership serverSide trackMode helmStuckGrace`;

/** The fields of these types in helmfile's pkg/state. */
const KEYS = {
  HelmState: `helmBinary kustomizeBinary values environments bases helmDefaults helmfiles kubeContext namespace chart
    repositories commonLabels releases llm apiVersions kubeVersion hooks templates defaultInherit missingFileHandler
    missingFileHandlerConfig lockFilePath`,
  HelmSpec: `${OF_HELM} args diffArgs syncArgs templateArgs skipCRDs`,
  ReleaseSpec: `${OF_HELM} chart chartPath directory version installed updateStrategy condition disableValidationOnInstall
    missingFileHandler missingFileHandlerConfig needs hooks unitTests name description namespace labels values secrets set
    setString valuesTemplate setTemplate apiVersions kubeVersion env valuesPathPrefix verifyTemplate waitTemplate
    installedTemplate conditionTemplate dependencies jsonPatches strategicMergePatches transformers adopt forceGoGetter
    forceNamespace inherit suppressDiff trackTimeout trackLogs trackFailedLogs trackKinds skipKinds trackResources
    kubedogQPS kubedogBurst trackFailOnError`,
};

export function misspeltKeyIn(map: Traced | undefined, type: keyof typeof KEYS): Failure | undefined {
  const known = KEYS[type].split(/\s+/);
  for (const [key, { from }] of entriesAt(map)) {
    const meant = known.includes(key) ? undefined : nearMiss(key, known);
    if (meant)
      return {
        failure: `Helmfile refuses the file: "field ${key} not found in type state.${type}". Change it to ${meant}`,
        place: placeOf(from, true),
      };
  }
  return undefined;
}
