import { defineProduct } from '../product';

export default defineProduct({
  name: 'Google Kubernetes Engine',
  passiveKinds: /^(PodMonitoring|BackendConfig|FrontendConfig|ManagedCertificate)\./,
  injects: { containers: ['gke-gcsfuse-sidecar'] },
  ingress: {
    balancer: { classes: ['gce', 'gce-internal', 'gce-regional-external'], annotationPrefix: 'networking.gke.io/' },
  },
  nodeAutoscaler: {
    name: "the cloud's autoscaler",
    nodeLabelKey: /^cloud\.google\.com\/gke-(autopilot|provisioning-nap)/,
    nodeName: /^gk3-|^gke-.*-nap-/,
  },
  unattachedStorage: ['filestore', 'gcsfuse'],
});
