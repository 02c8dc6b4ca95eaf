// A healthy chart and a healthy Jinja template, with the kinds of action that real ones have.

export const TEMPLATE = `{{- if .Values.enabled }}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ .Release.Name }}-web
  labels:
    {{- include "labels" . | nindent 4 }}
    version: "1.10"
spec:
  replicas: {{ .Values.replicas }}
  minReadySeconds: 5
  selector:
    matchLabels:
      app: web
  template:
    metadata:
{{ include "podLabels" . | indent 6 }}
        app: web
    spec:
      {{- with .Values.nodeSelector }}
      nodeSelector:
        {{- toYaml . | nindent 8 }}
      {{- end }}
      containers:
        - name: web
          image: "nginx:{{ .Values.tag }}"
          imagePullPolicy: Always
          args:
            - |
              echo {{ .Values.tag }}
              sleep 5
          ports:
            - containerPort: {{ .Values.port }}
              {{- if .Values.named }}
              name: http
              {{- end }}
          env:
            - name: RETRIES
              value: "3"
            {{- range $name, $value := .Values.env }}
            - name: {{ $name }}
              value: {{ $value | quote }}
            {{- end }}
          volumeMounts:
            {{- toYaml .Values.mounts | nindent 12 }}
              subPath: {{ .Values.subPath }}
      terminationGracePeriodSeconds: 20
      volumes:
        - {name: scratch, emptyDir: {}}
{{- end }}
`;

export const CHART = {
  'Chart.yaml': 'apiVersion: v2\nname: web\nversion: 1.0.0\n',
  'values.yaml': `enabled: true
replicas: 2
tag: "1.27"
port: 80
named: true
subPath: cache
nodeSelector: {disk: ssd}
env: {MODE: live}
mounts: [{name: scratch, mountPath: /tmp}]
`,
  'templates/_helpers.tpl': `{{- define "labels" -}}
app: web
{{- end -}}
{{- define "podLabels" -}}
labels:
  tier: front
{{- end -}}
`,
  'templates/web.yaml': TEMPLATE,
};

export const JINJA = `apiVersion: v1
kind: Pod
metadata:
  name: {{ name }}
  labels:
    version: "1.10"
{% for key, value in labels.items() %}
    {{ key }}: {{ value }}
{% endfor %}
spec:
  terminationGracePeriodSeconds: 20
  containers:
    - name: web
      image: nginx:\${TAG}
      imagePullPolicy: Always
      ports:
        - containerPort: {{ port }}
{% if named %}
          name: http
{% endif %}
      volumeMounts:
        {{ mounts | to_nice_yaml | indent(8) }}
          readOnly: true
      {# The limits come from the inventory. #}
      resources:
        limits: {memory: "{{ memory }}"}
`;
