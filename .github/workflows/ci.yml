name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    name: Tests on ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 20
          cache: npm
      - run: npm ci
      - run: npm test
      - name: Extension-host suite in desktop VS Code
        run: ${{ runner.os == 'Linux' && 'xvfb-run --auto-servernum' || '' }} npm run test:editor extension-host
        env:
          # The oldest that the extension supports. @vscode/test-electron 2.5 cannot start recent ones on macOS.
          LEADLINE_VSCODE_VERSION: 1.91.0

  real-components:
    name: Against Kubernetes and code-server
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 20
          cache: npm
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - name: Install the Kubernetes programs and code-server
        run: |
          micromamba create -y -p "$RUNNER_TEMP/kubernetes" -c conda-forge \
            kubernetes-server=1.34.3 kubernetes-client=1.34.3 etcd kubernetes-helm kustomize
          micromamba create -y -p "$RUNNER_TEMP/gitops" -c conda-forge flux=2.8.8 argocd-cli=3.4.3 redis-server helmfile
          micromamba create -y -p "$RUNNER_TEMP/code-server" -c conda-forge code-server=4.114 'nvim>=0.11' pre-commit actionlint
          # code-server brings a Node of its own, and helmfile a helm, so they go last.
          echo "PATH=$RUNNER_TEMP/kubernetes/bin:$PATH:$RUNNER_TEMP/gitops/bin:$RUNNER_TEMP/code-server/bin" >> "$GITHUB_ENV"
      - run: npm ci
      - run: npm run test:cluster
      - run: npm run test:install
      - run: npm run test:editor
        env:
          LEADLINE_EDITOR: code-server
          LEADLINE_CHROMIUM: /usr/bin/google-chrome
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: pictures-of-failures
          path: test-results

  package:
    name: Lint and build the .vsix
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 20
          cache: npm
      - run: npm ci
      - run: npm run lint
      - run: npm run package
      - uses: actions/upload-artifact@v4
        with:
          name: leadline.vsix
          path: leadline.vsix
          if-no-files-found: error
