import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

export const deployment = (name) => `apiVersion: apps/v1
kind: Deployment
metadata:
  name: ${name}
  namespace: shop
spec:
  replicas: 2
  selector:
    matchLabels:
      app: ${name}
  template:
    metadata:
      labels:
        app: ${name}
    spec:
      containers:
        - name: main
          image: registry.example/${name}:1.0
          ports:
            - name: http
              containerPort: 8080
          envFrom:
            - configMapRef:
                name: ${name}-settings
`;

export const header = (apiVersion, kind, name) =>
  `apiVersion: ${apiVersion}\nkind: ${kind}\nmetadata:\n  name: ${name}\n  namespace: shop\n`;
export const settings = (name, mode = 'live') => `${header('v1', 'ConfigMap', name)}data: {MODE: ${mode}}\n`;
const storage = (className) => `spec:\n  storageClassName: ${className}\n  accessModes: [ReadWriteOnce]\n`;

export const deployments = (lines) =>
  Array.from({ length: lines / 25 }, (_, index) => deployment(`app-${index}`)).join('---\n');

export function writeAll(folder, files) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
}

/** Ten files for each team, two of them a claim and a volume. Returns how many files have a finding. */
export function writeWorkspace(folder, files) {
  mkdirSync(folder, { recursive: true });
  const teams = files / 10;
  for (let team = 0; team < teams; team++) {
    const manifests = ['web', 'api'].flatMap((role) => {
      const name = `${role}-${team}`;
      return [
        deployment(name),
        `${header('v1', 'Service', name)}spec:\n  selector:\n    app: ${name}\n  ports:\n    - port: 80\n      targetPort: http\n`,
        `${header('v1', 'ConfigMap', `${name}-settings`)}data:\n  MODE: live\n`,
        `${header('policy/v1', 'PodDisruptionBudget', name)}spec:\n  minAvailable: 1\n  selector:\n    matchLabels:\n      app: ${name}\n`,
      ];
    });
    // Every tenth claim names its volume and differs in class. The others are matched freely.
    const wish = team % 10 === 9 ? `${storage('fast')}  volumeName: disk-${team}\n` : storage('manual');
    manifests.push(
      `${header('v1', 'PersistentVolumeClaim', `data-${team}`)}${wish}  resources:\n    requests:\n      storage: 1Gi\n`,
      `${header('v1', 'PersistentVolume', `disk-${team}`)}${storage('manual')}  capacity:\n    storage: 1Gi\n  hostPath:\n    path: /a\n`,
    );
    mkdirSync(join(folder, `team-${team}`));
    manifests.forEach((text, index) => writeFileSync(join(folder, `team-${team}`, `${index}.yaml`), text));
  }
  return teams / 10;
}
