name: cuvet
description: Finds mistakes in CUDA code without a GPU, and annotates them.
inputs:
  paths:
    description: The files and folders to check, one to a line.
    default: .
  args:
    description: Further arguments of `cuvet check`, separated by spaces.
    default: ""
  sarif-file:
    description: Where to write a SARIF report as well.
    default: ""
  package:
    description: >-
      The path or URL of cuvet's tarball. Without one, a cuvet on the PATH is used, or else it is
      built from source, which needs Debian's packages of LLVM 22.
    default: ""
runs:
  using: composite
  steps:
    - id: plan
      shell: bash
      env:
        PACKAGE: ${{ inputs.package }}
      run: '"$GITHUB_ACTION_PATH/tool/ci/action" plan'
    - if: steps.plan.outputs.source != ''
      uses: actions/cache/restore@v5
      id: restore
      with:
        path: ${{ steps.plan.outputs.tree }}
        key: cuvet-${{ steps.plan.outputs.source }}
    - shell: bash
      env:
        PACKAGE: ${{ inputs.package }}
      run: '"$GITHUB_ACTION_PATH/tool/ci/action" install'
    # Saved before the check, so that findings do not cost the next run a build.
    - if: steps.plan.outputs.source != '' && steps.restore.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        path: ${{ steps.plan.outputs.tree }}
        key: cuvet-${{ steps.plan.outputs.source }}
    - shell: bash
      env:
        PATHS: ${{ inputs.paths }}
        ARGS: ${{ inputs.args }}
        SARIF_FILE: ${{ inputs.sarif-file }}
      run: '"$GITHUB_ACTION_PATH/tool/ci/action" check'
