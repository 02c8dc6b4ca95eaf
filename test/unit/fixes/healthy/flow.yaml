apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: open, namespace: shop}
spec:
  podSelector: {}
  policyTypes: [Ingress, Egress]
  egress:
    - {}
  ingress:
    - from:
        - namespaceSelector: {matchLabels: {team: shop}}
        - podSelector: {matchLabels: {app: web}}
      ports: [{port: 80, protocol: TCP}]
---
apiVersion: v1
kind: Pod
metadata:
  name: web
  namespace: shop
  labels: {app: web, version: "1.10"}
spec:
  containers:
    - name: web
      image: nginx:1.27
      args: ["--origins", "[a,b]", "8080"]
      ports: [{containerPort: 80}]
      env:
        - {name: DEBUG, value: "true"}
        - name: ORIGINS
          value: '["https://shop.example"]'
      volumeMounts: [{name: keys, mountPath: /keys}, {name: scratch, mountPath: /tmp}]
  volumes:
    - name: keys
      secret:
        secretName: keys
        defaultMode: 0400
    - name: scratch
      emptyDir: {}
