apiVersion: batch/v1
kind: CronJob
metadata:
  name: backup
  annotations:
    owner: storage
spec:
  schedule: "*/5 * * * *"
  jobTemplate:
    spec:
      template:
        metadata:
          labels:
            app: backup
            team: data
        spec:
          nodeSelector:
            disk: ssd
          containers:
            - name: backup
              image: postgres:17
              command:
                - sh
                - -c
                - |
                  set -eo pipefail
                  pg_dump shop > /backup/shop.sql
                  echo done
              livenessProbe:
                httpGet:
                  path: /healthz
                  port: 80
              readinessProbe:
                httpGet:
                  path: /readyz
                  port: 80
              resources:
                limits:
                  cpu: 500m
                  memory: 128Mi
          restartPolicy: Never
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: scripts
data:
  run.sh: |
    #!/bin/bash
    export TARGET=/backup
    for name in shop mail; do
      pg_dump "$name"
    done
    echo done
  application.yaml: |
    host: db.internal
    pool:
      size: 4
    port: 5432
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: web
spec:
  rules:
    - host: "*.example.com"
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: web
                port:
                  number: 80
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: reader
rules:
  - apiGroups: ["", "apps"]
    resources:
      - "*"
    verbs: ["get", "list"]
