// What the webhooks of meshes and agents add to a pod, so that no manifest shows it.

/** Of Istio, Linkerd and Dapr. */
export const INJECTED_PORTS = [
  'http-envoy-prom',
  ...['linkerd-proxy', 'linkerd-admin'],
  ...['dapr-http', 'dapr-grpc', 'dapr-internal', 'dapr-metrics'],
];

/** Of Istio, Linkerd, Dapr, App Mesh, Consul, Kuma, Vault, OpenTelemetry and GKE. */
export const INJECTED_CONTAINERS = [
  ...['istio-proxy', 'linkerd-proxy', 'daprd', 'envoy', 'consul-dataplane', 'envoy-sidecar', 'kuma-sidecar'],
  ...['vault-agent', 'otc-container', 'gke-gcsfuse-sidecar'],
];
