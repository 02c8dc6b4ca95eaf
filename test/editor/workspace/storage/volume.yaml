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
