// Files as a person types them in a first hour with YAML. A step is lines that are typed right, or a slip and what it meant.
const slip = (typed, meant) => ({ typed, meant });
const heading = (apiVersion, kind, name) => `apiVersion: ${apiVersion}\nkind: ${kind}\nmetadata:\n  name: ${name}`;
const PROXY = 'apiVersion: kubeproxy.config.k8s.io/v1alpha1\nkind: KubeProxyConfiguration';

const DEPLOYMENT = [
  heading('apps/v1', 'Deployment', 'web'),
  slip('  annotations:\n  team: shop', '  annotations:\n    team: shop'),
  'spec:',
  slip('  replicas; 2', '  replicas: 2'),
  slip('  minReadySeconds：5', '  minReadySeconds: 5'),
  '  selector:\n    matchLabels:\n      app: web\n  template:\n    metadata:',
  slip('      labels:\n      app: web', '      labels:\n        app: web'),
  '    spec:\n      initContainers:\n        - name: prepare',
  slip('        - image: busybox', '          image: busybox'),
  '        - name: migrate',
  slip('        image: flyway', '          image: flyway'),
  '      containers:\n        - name: web',
  slip('          image: nginx: 1.27', '          image: nginx:1.27'),
  '          env:',
  slip('            - PORT: "80"', '            - name: PORT\n              value: "80"'),
  slip('            - MODE=live', '            - name: MODE\n              value: live'),
  '            - name: ORIGINS',
  slip('              value: ["https://shop.example"]', `              value: '["https://shop.example"]'`),
  '            - name: LEVEL',
  slip('            - value: debug', '              value: debug'),
  '          resources:\n            limits:',
  slip('              memroy: 256Mi', '              memory: 256Mi'),
  slip('              cpu: 500Mi', '              cpu: 500m'),
  '            requests:',
  slip('              memory: 128m', '              memory: 128Mi'),
  slip('              ephemeral-storage: 128', '              ephemeral-storage: 128Mi'),
  '      dnsConfig:\n        nameservers:\n          - 2001:db8::1',
  slip('          - 2001:DB8:0::1\n          - 192.0.2.53', '          - 192.0.2.53'),
];

const SERVICE = [
  heading('v1', 'Service', 'web'),
  'spec:',
  slip('  selector:\n  app: web', '  selector:\n    app: web'),
  '  ports:\n    - port: 80',
  slip('    - targetPort: 80', '      targetPort: 80'),
  slip('      protocol: HTTP', '      protocol: TCP'),
  slip(`--\n${heading('v1', 'Service', 'peers')}`, `---\n${heading('v1', 'Service', 'peers')}`),
  'spec:\n  clusterIP: None\n  selector:',
  slip('    matchLabels:\n      app: web', '    app: web'),
];

const INGRESS = [
  heading('networking.k8s.io/v1', 'Ingress', 'web'),
  'spec:\n  defaultBackend:\n    service:\n      name: web',
  slip('      port: 80', '      port:\n        number: 80'),
  '  rules:',
  slip('    - host: *.example.com', '    - host: "*.example.com"'),
  '      http:\n        paths:\n          - path: /\n            pathType: Prefix\n            backend:\n              service:',
  slip('                name: webb', '                name: web'),
  '                port:',
  slip('                  name: 80', '                  number: 80'),
];

const CLAIM = [
  heading('v1', 'PersistentVolumeClaim', 'data'),
  'spec:',
  slip('  accessModes: ReadWriteOnce', '  accessModes: [ReadWriteOnce]'),
  '  resources:\n    requests:',
  slip('      storage: 10GB', '      storage: 10Gi'),
];

const addresses = (typed, meant) => [PROXY, slip(`nodePortAddresses: ${typed}`, `nodePortAddresses: ${meant}`)];
const PROXY_CONFIGS = [
  addresses('10.0.0.5', '[10.0.0.5/32]'),
  addresses('["10.0.0.0/8" "192.168.0.0/16"]', '["10.0.0.0/8", "192.168.0.0/16"]'),
  addresses('[10.0.0.0/8; 192.168.0.0/16]', '[10.0.0.0/8, 192.168.0.0/16]'),
  addresses('{10.0.0.0/8}', '[10.0.0.0/8]'),
  addresses('[10.0.0.0\\8]', '[10.0.0.0/8]'),
  addresses('null[10.0.0.0/8]', '[10.0.0.0/8]'),
  addresses('[10.0.0.0/8]]', '[10.0.0.0/8]'),
  [
    `${heading('v1', 'ConfigMap', 'kube-proxy')}\ndata:\n  config.conf: |\n${PROXY.replace(/^/gm, '    ')}`,
    slip('  nodePortAddresses: [10.0.0.0/8]', '    nodePortAddresses: [10.0.0.0/8]'),
  ],
];

/** In the order of typing, since later files refer to earlier ones. */
export const TYPED_FILES = [
  ['deployment.yaml', DEPLOYMENT],
  ['service.yaml', SERVICE],
  ['ingress.yaml', INGRESS],
  ['claim.yaml', CLAIM],
  ...PROXY_CONFIGS.map((steps, index) => [`proxy-${index + 1}.yaml`, steps]),
];

/** The text that these steps were meant to give. */
export const meantText = (steps) => steps.map((step) => `${step.meant ?? step}\n`).join('');
