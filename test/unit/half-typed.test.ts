import { expect, test } from 'vitest';
import { plainFindings } from '../../server/src/analysis/plain-finding';
import { isHalfTyped } from '../../server/src/lsp/half-typed';
import { createWorkspace, uriOf } from '../support/fixture';

test('a healthy object that is typed key by key gets no squiggle on the way', () => {
  const text = `apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  restartPolicy: Never
  containers:
    - name: web
      image: "nginx:1.29"
      ports:
        - containerPort: 80
      resources:
        limits:
          cpu: 500m
        requests:
          cpu: 250m
`;
  const workspace = createWorkspace('');
  const shownAtOnce = [...text].flatMap((_, index) => {
    const typed = text.slice(0, index + 1);
    workspace.view.setBuffer(uriOf('main.yaml'), { text: typed });
    const findings = plainFindings(workspace, uriOf('main.yaml'), workspace.findings(uriOf('main.yaml')));
    return findings.filter((each) => !isHalfTyped(each, typed, typed.length)).map(({ message }) => [typed, message]);
  });
  expect(shownAtOnce).toEqual([]);
});
