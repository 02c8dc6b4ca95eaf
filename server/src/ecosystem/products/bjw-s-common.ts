// Follows charts/library/common: its schemas/, and the templates of probes and mounts. app-template passes its values on to it.
import { at, mapAt, select, stringAt, type Path, type Value } from '../../data';
import type { Identifier, Requirement } from '../known-chart';
import { defineProduct } from '../product';

const NAMED = 'enabled annotations labels forceRename prefix suffix nameOverride';
const POD = `affinity annotations automountServiceAccountToken dnsConfig dnsPolicy enableServiceLinks hostAliases hostIPC
  hostNetwork hostPID hostUsers hostname imagePullSecrets labels nodeSelector priorityClassName resizePolicy resourceClaims
  resources restartPolicy runtimeClassName schedulerName schedulingGates securityContext shareProcessNamespace
  terminationGracePeriodSeconds tolerations topologySpreadConstraints`;
const JOB = 'activeDeadlineSeconds backoffLimit parallelism suspend ttlSecondsAfterFinished';
const MOUNT = 'path readOnly subPath subPathExpr mountPropagation';
const CONTAINERS = ['controllers.*.containers.*', 'controllers.*.initContainers.*'];
const PROBES = 'controllers.*.containers.*.probes.*';

const containerAt = (pattern: string): Record<string, string> => ({
  [pattern]: `enabled args command dependsOn env envFrom image lifecycle nameOverride ports probes resizePolicy resources
    restartPolicy securityContext stdin terminationMessagePath terminationMessagePolicy tty workingDir`,
  [`${pattern}.image`]: 'repository tag digest pullPolicy',
  [`${pattern}.envFrom.*`]: 'configMap configMapRef prefix secret secretRef',
  [`${pattern}.probes`]: 'liveness readiness startup',
  [`${pattern}.probes.*`]: 'enabled custom command path port service spec type',
  [`${pattern}.probes.*.spec`]: `exec failureThreshold grpc httpGet initialDelaySeconds periodSeconds successThreshold
    tcpSocket terminationGracePeriodSeconds timeoutSeconds`,
  [`${pattern}.probes.*.spec.httpGet`]: 'host httpHeaders path port scheme',
  [`${pattern}.resources`]: 'claims limits requests',
  [`${pattern}.securityContext`]: `allowPrivilegeEscalation appArmorProfile capabilities privileged procMount
    readOnlyRootFilesystem runAsGroup runAsNonRoot runAsUser seLinuxOptions seccompProfile windowsOptions`,
});

const keysAt = (values: Value, ...path: Path): string[] => Object.keys(mapAt(values, ...path) ?? {});

const itemOf = (noun: string, ...sections: string[]): Omit<Identifier, 'at'> => ({
  noun,
  among: (values) => sections.flatMap((section) => keysAt(values, section)),
  outcome: 'helm stops',
});

const portsOf = (values: Value, service: string): string[] =>
  select(values, '*', ['service', service, 'ports']).flatMap(({ path, value }) =>
    [path.at(-1), at(value, 'port') ?? []].flat().map(String),
  );

const backendPort: Omit<Identifier, 'at'> = {
  noun: 'port',
  among: (values, path) => portsOf(values, stringAt(values, ...path.with(-1, 'identifier')) ?? ''),
  outcome: 'requests to it fail',
};

const subPath: Omit<Identifier, 'at'> = {
  noun: 'key',
  among(values, [, id]) {
    const { type, identifier, items } = mapAt(values, 'persistence', id!) ?? {};
    const source = items ? null : (at(values, `${type}s`, String(identifier)) ?? null);
    return ['data', 'binaryData', 'stringData'].flatMap((field) => keysAt(source, field));
  },
  outcome: 'an empty folder is mounted in place of the file',
};

/** The chart gives a container no port of its Service, and passes on only a custom probe as it is. */
const isNamedProbePort = (values: Value, path: Path): boolean =>
  ['enabled', 'custom'].every((key) => at(values, ...path.slice(0, 6), key) === true) &&
  /^[a-z][-a-z0-9]*$/.test(String(at(values, ...path)));

const probePort: Omit<Identifier, 'at'> = {
  noun: 'container port',
  among: (values, path) =>
    isNamedProbePort(values, path)
      ? select(values, 'ports.*.name', path.slice(0, 4)).map(({ value }) => String(value))
      : [],
  isTold: isNamedProbePort,
  outcome: 'the probe cannot run',
};

const claimOfPod: Omit<Identifier, 'at'> = {
  noun: 'resource claim',
  among: (values, path) =>
    [['defaultPodOptions'], [...path.slice(0, 2), 'pod']]
      .flatMap((pod) => select(values, 'resourceClaims.*.name', pod))
      .map(({ value }) => String(value)),
  isTold: (values) => !at(values, 'resourceClaims'),
  outcome: 'the API server refuses the pod',
};

const countOf = (values: Value, section: string): number =>
  select(values, `${section}.*`).filter(({ value }) => value && at(value, 'enabled') !== false).length;

const isOfType =
  (type: string) =>
  (volume: Value): boolean =>
    (at(volume, 'type') ?? 'persistentVolumeClaim') === type && at(volume, 'existingClaim') === undefined;

const hasNoDefaultImage: Requirement['when'] = (_, values, path) =>
  !at(values, ...path.slice(0, 2), 'defaultContainerOptions', 'image');

const hasSeveralServices: Requirement['when'] = (_, values) => countOf(values, 'service') > 1;

const REQUIREMENTS: Requirement[] = [
  ...['size', 'accessMode'].map((key) => ({
    at: 'persistence.*',
    keys: [key],
    when: isOfType('persistentVolumeClaim'),
  })),
  ...['server', 'path'].map((key) => ({ at: 'persistence.*', keys: [key], when: isOfType('nfs') })),
  ...['configMap', 'secret'].map((type) => ({
    at: 'persistence.*',
    keys: ['name', 'identifier'],
    when: isOfType(type),
  })),
  ...CONTAINERS.flatMap((container) => [
    { at: container, keys: ['image'], when: hasNoDefaultImage },
    { at: `${container}.image`, keys: ['repository'], when: hasNoDefaultImage },
    { at: `${container}.image`, keys: ['tag', 'digest'], when: hasNoDefaultImage },
  ]),
  { at: 'service.*', keys: ['controller', 'externalName'], when: (_, values) => countOf(values, 'controllers') > 1 },
  { at: 'service.*.ports.*', keys: ['port'] },
  { at: 'route.*.rules.*.backendRefs.*', keys: ['identifier', 'name'], when: hasSeveralServices },
  { at: 'ingress.*.hosts.*.paths.*', keys: ['service'], when: hasSeveralServices },
  { at: 'serviceMonitor.*', keys: ['service', 'serviceName', 'selector'], when: hasSeveralServices },
];

export default defineProduct({
  name: 'bjw-s common library',
  source: 'https://github.com/bjw-s-labs/helm-charts',
  knownChart: {
    name: 'app-template',
    majors: [3, 5],
    outline: {
      '': `global controllers defaultPodOptions defaultPodOptionsStrategy configMaps configMapsFromFolder secrets service
        serviceAccount serviceMonitor podMonitor ingress route persistence networkpolicies rbac rawResources`,
      defaultPodOptions: POD,
      'controllers.*': `${NAMED} type pod replicas revisionHistoryLimit rollingUpdate strategy cronjob job statefulset
        applyDefaultContainerOptionsToInitContainers defaultContainerOptionsStrategy defaultContainerOptions initContainers
        containers serviceAccount horizontalPodAutoscaler podDisruptionBudget`,
      'controllers.*.pod': POD,
      'controllers.*.job': `${JOB} completions completionMode`,
      'controllers.*.cronjob': `${JOB} concurrencyPolicy failedJobsHistory schedule startingDeadlineSeconds
        successfulJobsHistory timeZone`,
      'controllers.*.statefulset':
        'podManagementPolicy persistentVolumeClaimRetentionPolicy serviceName startOrdinal volumeClaimTemplates',
      ...containerAt('controllers.*.containers.*'),
      ...containerAt('controllers.*.initContainers.*'),
      'service.*': `${NAMED} type clusterIP externalName loadBalancerIP loadBalancerSourceRanges loadBalancerClass
        internalTrafficPolicy externalTrafficPolicy allocateLoadBalancerNodePorts sessionAffinity sessionAffinityConfig
        externalIPs publishNotReadyAddresses ipFamilyPolicy ipFamilies ports primary controller extraSelectorLabels
        trafficDistribution`,
      'service.*.ports.*': 'enabled primary port protocol targetPort nodePort appProtocol',
      'serviceMonitor.*': `${NAMED} endpoints selector service serviceName targetLabels jobLabel`,
      'ingress.*': `${NAMED} className defaultBackend hosts tls primary`,
      'ingress.*.hosts.*': 'host paths',
      'ingress.*.hosts.*.paths.*': 'path pathType service',
      'ingress.*.hosts.*.paths.*.service': 'name identifier port',
      'ingress.*.tls.*': 'hosts secretName',
      'route.*': `${NAMED} hostnames kind parentRefs rules primary`,
      'route.*.parentRefs.*': 'group kind namespace name sectionName port',
      'route.*.rules.*': 'name backendRefs matches filters retry sessionPersistence timeouts',
      'route.*.rules.*.backendRefs.*': 'group kind namespace name identifier port weight filters',
      'persistence.*': `${NAMED} type accessMode dataSource dataSourceRef retain size storageClass volumeName existingClaim
        name identifier defaultMode items path server medium sizeLimit hostPath hostPathType volumeSpec image pullPolicy
        advancedMounts globalMounts`,
      'persistence.*.globalMounts.*': MOUNT,
      'persistence.*.advancedMounts.*.*.*': MOUNT,
      'configMaps.*': `${NAMED} includeInChecksum data binaryData`,
      'secrets.*': `${NAMED} includeInChecksum type stringData`,
    },
    lists:
      `persistence.*.globalMounts persistence.*.advancedMounts.*.* controllers.*.containers.*.envFrom ingress.*.hosts
      ingress.*.hosts.*.paths ingress.*.tls ingress.*.tls.*.hosts route.*.hostnames route.*.parentRefs route.*.rules
      route.*.rules.*.backendRefs route.*.rules.*.matches serviceMonitor.*.endpoints`.split(/\s+/),
    strings: ['controllers.*', 'controllers.*.pod', 'defaultPodOptions', 'service.*', 'ingress.*', 'route.*'].map(
      (map) => `${map}.annotations.*`,
    ),
    maps: CONTAINERS.map((container) => `${container}.image`),
    names: [...CONTAINERS, 'persistence.*', 'service.*.ports.*'],
    notAtTop:
      'affinity env envFrom nodeSelector podAnnotations podSecurityContext probes resources securityContext tolerations'.split(
        ' ',
      ),
    requirements: REQUIREMENTS,
    identifiers: [
      { at: 'controllers.*.*.*.resources.claims.*.name', ...claimOfPod },
      { at: 'service.*.controller', ...itemOf('controller', 'controllers') },
      { at: 'networkpolicies.*.controller', ...itemOf('controller', 'controllers') },
      { at: 'persistence.*.advancedMounts.*', isKey: true, ...itemOf('controller', 'controllers') },
      {
        at: 'persistence.*.advancedMounts.*.*',
        isKey: true,
        noun: 'container',
        among: (values, path) =>
          ['containers', 'initContainers'].flatMap((list) => keysAt(values, 'controllers', path[3]!, list)),
        outcome: 'nothing is mounted',
        isSilent: true,
      },
      { at: 'ingress.*.hosts.*.paths.*.service.identifier', ...itemOf('service', 'service') },
      { at: 'route.*.rules.*.backendRefs.*.identifier', ...itemOf('service', 'service') },
      { at: 'serviceMonitor.*.service.identifier', ...itemOf('service', 'service') },
      { at: 'persistence.*.identifier', ...itemOf('ConfigMap or Secret', 'configMaps', 'secrets') },
      { at: 'controllers.*.*.*.envFrom.*.secretRef.identifier', ...itemOf('Secret', 'secrets') },
      { at: 'controllers.*.*.*.envFrom.*.configMapRef.identifier', ...itemOf('ConfigMap', 'configMaps') },
      { at: 'ingress.*.hosts.*.paths.*.service.port', ...backendPort },
      { at: 'route.*.rules.*.backendRefs.*.port', ...backendPort },
      {
        at: 'serviceMonitor.*.endpoints.*.port',
        noun: 'port',
        among(values, [, id]) {
          const isOwn = !at(values, 'serviceMonitor', id!, 'selector');
          return isOwn
            ? keysAt(values, 'service').flatMap((service) => keysAt(values, 'service', service, 'ports'))
            : [];
        },
        outcome: 'nothing is scraped',
      },
      { at: `${PROBES}.spec.*.port`, ...probePort },
      { at: 'persistence.*.globalMounts.*.subPath', ...subPath },
      { at: 'persistence.*.advancedMounts.*.*.*.subPath', ...subPath },
    ],
    switches: [
      {
        within: PROBES,
        ignored: ['spec.httpGet', 'spec.exec', 'spec.grpc'],
        key: 'custom',
        needs: true,
        when: (probe) => at(probe, 'enabled') === true && at(probe, 'type') === undefined,
      },
      {
        within: PROBES,
        ignored: ['spec'],
        key: 'enabled',
        needs: true,
        when: (probe) => at(probe, 'enabled') === undefined,
      },
    ],
  },
});
