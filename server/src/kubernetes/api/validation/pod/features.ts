// Follows pkg/api/pod/util.go: dropDisabledFields, GetValidationOptionsFromPodSpecAndMeta.
import type { Field } from '../field';

/** The release from which each feature gate is on by default. Before it the server drops the gate's fields unchecked. */
const ON_SINCE = {
  ContainerRestartRules: 35,
  DynamicResourceAllocation: 34,
  EnvFiles: 35,
  HostnameOverride: 35,
  ImageVolume: 35,
  InPlacePodVerticalScaling: 33,
  MatchLabelKeysInPodAffinity: 31,
  MatchLabelKeysInPodTopologySpread: 27,
  MatchLabelKeysInPodTopologySpreadSelectorMerge: 34,
  MinDomainsInPodTopologySpread: 27,
  NodeInclusionPolicyInPodTopologySpread: 26,
  PodLevelResources: 34,
  PodLifecycleSleepAction: 30,
  PodLifecycleSleepActionAllowZero: 33,
  PodSchedulingReadiness: 27,
  ProcMountType: 33,
  RecursiveReadOnlyMounts: 31,
  RelaxedDNSSearchValidation: 33,
  RelaxedEnvironmentVariableValidation: 32,
  RestartAllContainersOnContainerExits: 36,
  SELinuxChangePolicy: 33,
  SidecarContainers: 29,
  SupplementalGroupsPolicy: 33,
  UserNamespacesSupport: 33,
};

export type Feature = keyof typeof ON_SINCE;

export const isOn = (feature: Feature, { version }: Field): boolean => version >= ON_SINCE[feature];

/** The field is set, and the server does not drop it. */
export const isKept = (field: Field, feature: Feature): boolean => field.isSet && isOn(feature, field);
