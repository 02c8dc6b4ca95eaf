apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: shop
spec:
  podSelector: {}
  ingress:
    - from:
        - namespaceSelector:
            matchLabels:
              team: a
        - podSelector:
            matchLabels:
              role: front
    - ports:
        - port: 8080
  egress:
    - to:
        - podSelector:
            matchLabels:
              app: db
        - namespaceSelector: {}
    - ports:
        - port: 53
          protocol: UDP
