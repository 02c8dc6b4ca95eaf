apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  labels:
    app: web
    tier: front
spec:
  replicas: 2
  selector:
    matchLabels:
      app: web
  template:
    metadata:
      labels:
        app: web
        tier: front
      annotations:
        scrape: "true"
    spec:
      nodeSelector:
        kubernetes.io/os: linux
      serviceAccountName: web
      containers:
        - name: app
          image: nginx:1.27
          ports:
            - containerPort: 80
              name: http
          livenessProbe:
            httpGet:
              path: /healthz
              port: 80
            periodSeconds: 5
          readinessProbe:
            httpGet: {path: /readyz, port: 80}
          imagePullPolicy: Always
          resources:
            requests:
              cpu: 100m
            limits:
              memory: 128Mi
          securityContext:
            runAsUser: 1000
            readOnlyRootFilesystem: true
      hostname: web
      terminationGracePeriodSeconds: 20
      tolerations:
      - key: spot
        operator: Exists
  minReadySeconds: 5
---
apiVersion: v1
kind: Service
metadata:
  name: web
spec:
  selector:
    app: web
    tier: front
  type: ClusterIP
  ports:
  - name: http
    port: 80
    targetPort: http
  sessionAffinity: None
