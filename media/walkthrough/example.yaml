# None of these will do what it says. Hover over a squiggle, then use the light bulb.
apiVersion: v1
kind: PersistentVolume
metadata:
  name: postgres-disk
spec:
  storageClassName: manual
  capacity:
    storage: 10Gi
  accessModes: [ReadWriteOnce]
  hostPath:
    path: /mnt/postgres
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: postgres-data
spec:
  storageClassName: standard
  volumeName: postgres-disk
  accessModes: [ReadWriteOnce]
  resources:
    requests:
      storage: 10Gi
---
apiVersion: kubeproxy.config.k8s.io/v1alpha1
kind: KubeProxyConfiguration
nodePortAddresses: 10.0.0.0/16
---
apiVersion: v1
kind: Pod
metadata:
  name: client
spec:
  dnsPolicy: None
  dnsConfig:
    nameservers:
      - 10.0.0.2
      - 10.0.0.3
      - 10.0.0.4
      - 10.0.0.5
  containers:
    - name: client
      image: busybox
