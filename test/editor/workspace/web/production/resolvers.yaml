apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  dnsConfig:
    nameservers: [10.0.0.2, 10.0.0.3, 10.0.0.4, 10.0.0.5]
