name: Leadline
description: Tells what Kubernetes will do with the files of a repository, as annotations on their lines.
branding:
  icon: anchor
  color: blue

inputs:
  paths:
    description: The files and folders to check, one on each line.
    default: .
  fail-on:
    description: The lowest severity that fails the step. One of error, warning, info and never.
    default: warning
  fail-on-gaps:
    description: Whether the step fails when anything at all was left unchecked.
    default: 'false'
  allow-incomplete:
    description: Whether the step passes when there was nothing to check, or helm or kustomize is missing.
    default: 'false'
  baseline:
    description: The file of known findings, if it is neither configured nor named .leadline-baseline.json.
    default: ''
  kubernetes-version:
    description: The version to check for, in place of the configured one. Quote it, as in '1.30'.
    default: ''
  fetch:
    description: Whether to download the charts, bases and repositories that the files declare first, so that they are checked too.
    default: 'false'
  cache:
    description: Whether to keep what was fetched in the repository's Actions cache, for later runs.
    default: 'true'
  sarif-file:
    description: Where to write the findings as SARIF as well.
    default: ''
  working-directory:
    description: The folder that all these paths count from.
    default: .

runs:
  using: composite
  steps:
    - name: Build Leadline
      shell: bash
      working-directory: ${{ github.action_path }}
      run: npm ci --include=dev --prefer-offline --no-audit --no-fund

    - name: Find the cache
      id: cache
      if: inputs.fetch == 'true' && inputs.cache == 'true'
      shell: bash
      run: echo "folder=${LEADLINE_CACHE:-${XDG_CACHE_HOME:-${LOCALAPPDATA:-$HOME/.cache}}/leadline/charts}" >> "$GITHUB_OUTPUT"

    - name: Restore what was fetched
      id: restore
      if: steps.cache.outputs.folder
      uses: actions/cache/restore@v4
      with:
        path: ${{ steps.cache.outputs.folder }}
        key: leadline-${{ runner.os }}-${{ hashFiles('**/*.yaml', '**/*.yml', '**/Chart.lock') }}
        restore-keys: leadline-${{ runner.os }}-

    # Inputs travel as variables, so that the shell never reads them as code.
    - name: Check
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_FAIL_ON_GAPS: ${{ inputs.fail-on-gaps }}
        INPUT_ALLOW_INCOMPLETE: ${{ inputs.allow-incomplete }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_KUBERNETES_VERSION: ${{ inputs.kubernetes-version }}
        INPUT_FETCH: ${{ inputs.fetch }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
      run: node "$GITHUB_ACTION_PATH/scripts/action.mjs"

    # A run with findings has fetched as much as one without.
    - name: Keep what was fetched
      if: ${{ !cancelled() && steps.restore.outcome == 'success' && steps.restore.outputs.cache-hit != 'true' }}
      uses: actions/cache/save@v4
      with:
        path: ${{ steps.cache.outputs.folder }}
        key: ${{ steps.restore.outputs.cache-primary-key }}
