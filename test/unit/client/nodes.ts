export const node = (name, fields = {}) => ({
  name,
  status: 'Ready',
  cordoned: false,
  roles: [],
  version: 'v1.34.3',
  internalIPs: [],
  externalIPs: [],
  labels: {},
  pressure: [],
  taints: [],
  findings: [],
  ...fields,
});

export const finding = (severity, fields = {}) => ({
  rule: 'node/public-internal-ip',
  severity,
  message: 'The InternalIP is public.',
  commands: [],
  ...fields,
});
