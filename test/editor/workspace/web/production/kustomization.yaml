namePrefix: production-
resources:
  - ../base
patches:
  - path: resolvers.yaml
