// The facts that a product can state. A custom kind is written as `KIND.GROUP`.
import type { Path, Value, ValueMap } from '../data';
import type { ChartServices } from './chart-services';
import type { KnownChart } from './known-chart';
import type { Constraint } from './constraint';

/** An add-on, a cloud, a tool or a well-known image. */
export interface Product {
  name: string;
  /** The repository or page where the facts can be checked. */
  source?: string;

  /** Its kinds that each have a Secret made in their own namespace. */
  secretMakers?: SecretMaker[];
  /** Its kinds that list Secrets, which are made once a pod mounts them. `names` is a dotted pattern. */
  mountedSecrets?: { kind: string; names: string }[];
  /** Its kinds that make Secrets or ConfigMaps in namespaces that the files do not tell. */
  spreaders?: Maker[];
  /** Its kinds that make objects from expressions or templates, in which only a name can be found. */
  templatingKinds?: string[];
  /** Its kinds that make ServiceAccounts or Namespaces. */
  accountMakers?: Maker[];
  /** The annotations that have it copy an object to other namespaces. */
  copiers?: Copier[];
  /** The annotations that have it issue the certificates that an Ingress or a Gateway names. */
  issuingAnnotations?: string[];
  /** The annotations whose value is the name of a Secret that it makes. */
  secretAnnotations?: string[];

  /** The fields and annotations in which its users name other objects, in manifests and in a chart's values. */
  nameFields?: NamingField[];
  /** Its kinds whose controller makes objects with names that follow from the spec. */
  operands?: Operands[];
  /** Its charts, with those of their Services that other applications call. */
  chartServices?: ChartServices[];
  /** The Services that it makes under names that say nothing of its release or its resources. */
  services?: string[];
  /** Matches the name of the Service that it makes for a Gateway. */
  gatewayService?: RegExp;
  /** Its kinds that users write by name, so that no chart or operator brings one unasked. They have no group. */
  writtenKinds?: string[];
  /** Its chart, if what that makes follows from the values alone. */
  foreseenChart?: ForeseenChart;
  /** The names of its charts, and its objects as `KIND NAME` or `KIND`, by which a cluster installs it as its deployer. */
  deployer?: { charts: string[]; objects: string[] };
  /**
   * For a kind, the keys of `spec` that make a whole object, each as a list of alternatives. One slip loses one of them, so
   * an object that lacks the first and another is a patch.
   */
  essentials?: { kind: string; keys: string[][] }[];
  /** What it demands of its objects. */
  constraints?: Constraint[];
  /** The common annotations that it reads. List all that are a letter apart. */
  annotations?: string[];

  /** Its kinds that hold a pod template. */
  workloads?: WorkloadKind[];
  /** Its kinds that scale their `spec.scaleTargetRef`. */
  scalers?: Scaler[];
  /** Matches its kinds that make no pods and no Services. */
  passiveKinds?: RegExp;
  /** The references in its kinds that take any word as a `kind`. */
  kindReferences?: KindReference[];
  /** The API groups of its own configuration files, which no cluster serves. */
  configurationGroups?: string[];
  /** The same, for single kinds of a group whose other kinds are served. */
  configurationKinds?: string[];
  /** The same, for documents whose `apiVersion` is a bare version, and which have no `metadata` or `spec`. */
  configurationVersions?: string[];
  /** The API versions that it no longer serves, each with the first release that does not. */
  retiredApis?: { apiVersion: string; release: string }[];
  /** Where a workspace says which release it installs: the version of this chart, or these fields as dotted patterns. */
  installedAs?: { chart?: string; fields?: { kind: string; at: string }[] };
  /** Matches its kinds that its own client also takes with `apiVersion: v1`. */
  legacyCoreKinds?: RegExp;
  /** The domains of its API groups that serve copies of built-in kinds, with no CRD. */
  builtInCopyDomains?: string[];
  /** The domains of its API groups in which a kind has the name of a built-in one, and other fields. */
  builtInNameDomains?: string[];
  /** The domains of its API groups whose objects are applied with pattern keys in them, such as `(name):`. */
  patternDomains?: string[];

  /** The names of the containers and ports that its webhook adds to a pod, so that no manifest shows them. */
  injects?: { containers?: string[]; ports?: string[] };
  /** The ports on which its images listen, whatever the manifest declares. */
  listens?: { image: RegExp; ports: number[] }[];
  /** Its kinds, and the names of its charts, that read the Prometheus operator's monitors. */
  readsMonitors?: { kinds?: string[]; charts?: string[] };

  ingress?: IngressController;
  /** Its own kinds of network policy, which may allow what a NetworkPolicy does not. */
  networkPolicyKinds?: string[];
  /** How a NetworkPolicy may name it as the cluster's DNS. `labels` are keys or values of its pods' labels. */
  clusterDns?: { labels?: string[]; namespaces?: string[]; ports?: number[] };
  /** The ConfigMaps of kube-system in which it keeps the Corefile. */
  corefileConfigMaps?: string[];

  /** What its chart makes of its values. */
  knownChart?: KnownChart;

  installer?: Installer;
  /** The commands that it ships in place of `kubectl`. */
  kubectlCommands?: string[];

  nodeAutoscaler?: NodeAutoscaler;
  /** Whole words in the names of its provisioners and classes whose volumes stay on one node or are network shares. */
  unattachedStorage?: string[];
  /** The StorageClasses that it installs. */
  storageClasses?: string[];
}

/** Kinds have no group here, because values seldom give one. */
export interface NamingField {
  /**
   * The last keys of its path. The indexes of lists are left out, and `*` is any key but the last. It holds a name, or a
   * map with `name` and perhaps `kind`, `namespace` and `key`.
   */
  at: string[];
  /** The kind that it names, unless it has a `kind`. */
  names?: string;
  /** The kinds that have this field. Without it, any custom resource and any values may. */
  in?: string[];
  /** `path` is `[NAMESPACE/]NAME`, and `provider` is Traefik's `NAMESPACE-NAME@kubernetescrd`. Both take commas between several. */
  form?: 'path' | 'provider';
  /** The same field may as well ask for the object to be made. */
  mayMake?: boolean;
  /** Nothing fails without the object. */
  isHarmless?: boolean;
  /** Its owner waits for the object, which anything may install. A namespace that is left out is none. */
  isAwaited?: boolean;
}

/** An object that a chart or an operator will make. */
export interface Foreseen {
  kind: string;
  name: string;
  /** Of a Service, if they are all known. */
  ports?: number[];
  /** Those of a ConfigMap or Secret, or a Gateway's listeners, if they are all known. */
  keys?: string[];
  /** Where it is asked for. */
  path?: Path;
  /** What follows its owner's name, if hardly any other name ends so. */
  ending?: string;
}

export interface Operands {
  kind: string;
  makes(data: Value): Foreseen[];
  /** It makes no other Service, unless its spec has the name. */
  hasAllServices?: boolean;
}

export interface ForeseenChart {
  name: string;
  /** Undefined if it cannot be told. `aliases` are what the values may call these objects. */
  makes(values: ValueMap, release: string, version: string): { objects: Foreseen[]; aliases: string[] } | undefined;
  /** The fields of its values that name objects in a way of its own. */
  names(values: ValueMap): { kind: string; path: Path }[];
}

export interface SecretMaker {
  kind: string;
  /** The field that names the Secret. Without it, the Secret has the object's name. */
  nameAt?: Path;
  /** The map whose `annotations` the Secret gets. */
  metadataAt?: Path;
  /** The Secret's keys. Undefined if a store or the controller decides them. */
  keys?(data: Value): string[] | undefined;
}

export interface Maker {
  kind: string;
  /** Each object that it makes, as `KIND NAME`. */
  makes(data: Value | undefined): string[];
}

/** Stands for the names of the objects that a maker picks while it runs. */
export const ANY_NAME = '*';

export interface Copier {
  /** The annotation that has an object copied. */
  key: string;
  /** The value that it must have. */
  value?: string;
  /** The annotations that limit the copies to some namespaces, as regular expressions with commas between. */
  limits?: string[];
  /** The annotations that add namespaces by their labels. */
  selectors?: string[];
}

export interface WorkloadKind {
  kind: string;
  /** Where it keeps the pod's `metadata` and `spec`. */
  templateAt: Path;
  /** Its replicas, its autoscalers and the names in it are judged as a Deployment's are. */
  isLikeDeployment?: boolean;
}

export interface Scaler {
  kind: string;
  /** The field of `spec` that has the fewest replicas. */
  minReplicas: string;
  utilizations?(data: Value): Utilization[];
}

/** A target that is a share of a resource's request. */
export interface Utilization {
  path: Path;
  resource: string;
  /** Set if only this container counts. */
  container?: string;
}

/** What sets up a cluster from a file of its own, which has no `kind`. */
export interface Installer {
  /** The kind that Leadline gives to the file. */
  kind: string;
  /** A document with none of these at its top level is not this file, and is not parsed. */
  topKeys: string[];
  /** Whether a document has a shape that only this file has. */
  recognizes(data: ValueMap): boolean;
  /** Where kube-proxy's flags are. `section` is the installer's general map, and `keys` lead on from there. */
  proxyFlags: { section: string[]; keys: string[]; form: 'list' | 'map' };
  /** Its kind that holds the fields of a KubeProxyConfiguration, and where. */
  proxyConfig?: { kind: string; at: Path };
  /** The folder of a node that holds the file, without the leading slash. */
  nodeFolder?: string;
}

export interface KindReference {
  kind: string;
  /** A dotted pattern. */
  field: string;
  /** The group that the reference has by default. */
  group: string;
  usualKinds: string[];
}

export interface IngressController {
  /** How the names end, before any tag, of the images that carry a site's traffic. */
  images?: string[];
  /** The pods that carry it have one of `values` in the first of `keys` that is among their labels. */
  podLabel?: { keys: string[]; values: string[] };
  /** Annotations that add conditions to an Ingress's paths, or have it share them on purpose. */
  sharingAnnotations?: string[];
  /** The same, for annotations that end in the name of a backend or a header. */
  sharingPrefixes?: string[];
  /** Its usual classes, if it serves all Ingresses at one address. */
  sharedClasses?: string[];
  /** Set if it gives each Ingress a load balancer of its own. */
  balancer?: Balancer;
}

export interface Balancer {
  /** As an IngressClass names it. */
  controllers?: string[];
  /** The classes that it serves when it is installed as its makers say. */
  classes: string[];
  /** How the annotations begin that only it reads. */
  annotationPrefix?: string;
  /** The kinds that an IngressClass's `parameters` may name. */
  parameterKinds?: string[];
  /** What Ingresses have in common that share a listener after all. */
  sharedAs?(annotations: ValueMap, parameters: ValueMap | undefined): string | undefined;
}

/** What adds nodes to a cluster, and the signs of it. */
export interface NodeAutoscaler {
  /** As messages name it. */
  name: string;
  /** If the nodes have the labels of several, the highest is named. The default is 0. */
  priority?: number;
  /** Matches the key of a label that it adds to nodes. */
  nodeLabelKey?: RegExp;
  /** A label of its nodes that other nodes have with another value. */
  nodeLabel?: { key: string; value: string };
  nodeName?: RegExp;
  /** Matches the image of its controller. */
  image?: RegExp;
  /** The kind that configures it. */
  kind?: string;
  /** The annotation of a node that keeps it from removing the node, if it is `true`. */
  keepsNode?: string;
  /** How the annotations begin that it reads. Live objects keep these when they are trimmed. */
  annotationPrefix?: string;
}

export function defineProduct(product: Product): Product {
  return product;
}
