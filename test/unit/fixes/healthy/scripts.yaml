apiVersion: v1
kind: ConfigMap
metadata:
  name: jobs
  annotations:
    description: Takes a dump of the shop every night
      and keeps it for a week
    notes: >-
      Ask the database team
      before you change this
  labels:
    app: shop
data:
  RETRIES: "3"
  application.yaml: |
    host: db.internal
    port: 5432
    verbose: true
    pool:
      size: 10
  run.sh: |
    #!/bin/bash
    set -eo pipefail
    TARGET=/backup
    pg_dump shop > $TARGET/shop.sql
    echo done
  app.properties: |-
    timeout=30
    name=shop
  account.yaml: |
    apiVersion: v1
    kind: ServiceAccount
    metadata:
      name: backup
---
apiVersion: batch/v1
kind: Job
metadata:
  name: backup
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: dump
          image: postgres:17
          command:
            - sh
            - -c
            - |
              workingDir=/tmp
              env PGHOST=db pg_dump shop
              tty false
          env:
            - name: SETTINGS
              value: |
                hostname: db
                stdin: "true"
          imagePullPolicy: Always
  backoffLimit: 2
