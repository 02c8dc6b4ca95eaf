apiVersion: v1
kind: Secret
metadata:
  name: shop
  labels:
    app: shop
type: Opaque
stringData:
  password: "[Kx7q2]"
  pin: "0042"
  version: "1.10"
  answer: "yes"
  braces: "{a: b}"
  dashed: "- x9"
  colon: "user: pass"
  equals: a=b
  quoted: '"inner"'
  origins: '["https://shop.example"]'
  key.pem: |
    -----BEGIN KEY-----
    bm90IGEga2V5==
    -----END KEY-----
data:
  token: c2hvcA==
immutable: true
