# Every key of format 1.
rules:
  dns/invalid-pod-config: warning
  dns/options: info
  dns/search-line: error
  storage/size: off
ignore:
  - vendor/
kubernetesVersion: 1.30
helm:
  - chart: charts/shop
    values: [environments/production.yaml]
catalogs: []
