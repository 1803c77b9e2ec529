name: Publish

on:
  release:
    types: [published]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  verify:
    runs-on: ubuntu-24.04
    outputs:
      targets: ${{ steps.targets.outputs.list }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - name: The tag is vX.Y.Z, and is the version in every manifest
        env:
          TAG: ${{ github.event.release.tag_name }}
        run: |
          [[ "$TAG" =~ ^v[0-9]+\.[0-9]+\.[0-9]+$ ]]
          test "$TAG" = "v$(jq -r .version package.json)"
          node scripts/manifests.js --check
      - run: npm run prepublishOnly
      - id: targets
        run: echo "list=$(jq -c . npm/targets.json)" >> "$GITHUB_OUTPUT"

  build:
    needs: verify
    strategy:
      matrix:
        target: ${{ fromJSON(needs.verify.outputs.targets) }}
    runs-on: ${{ matrix.target.runner }}
    env:
      TARGET: ${{ matrix.target.name }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - run: rustup target add ${{ matrix.target.triple }}
      - if: matrix.target.os == 'linux'
        # pipx exposes Zig under a name that cargo-zigbuild does not look for.
        run: |
          pipx install --include-deps cargo-zigbuild
          echo "CARGO_ZIGBUILD_ZIG_PATH=$(pipx environment --value PIPX_BIN_DIR)/python-zig" >> "$GITHUB_ENV"
      - run: npm ci --ignore-scripts
      - run: node scripts/build.js "$TARGET"
      - run: node scripts/tarballs.js "$TARGET"
      - name: Smoke test
        if: matrix.target.os != 'linux'
        run: node --test tests/checks/package.check.js
      - name: Smoke test on glibc 2.28 or on musl
        if: matrix.target.os == 'linux'
        env:
          IMAGE: ${{ matrix.target.libc == 'musl' && 'node:20-alpine' || 'node:20-buster-slim' }}
        run: docker run --rm --volume "$PWD:/package" --workdir /package "$IMAGE" node --test tests/checks/package.check.js
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target.name }}
          path: npm/platforms/${{ matrix.target.name }}/swagger-docs-mcp*
          if-no-files-found: error

  publish:
    needs: build
    runs-on: ubuntu-24.04
    environment: npm
    permissions:
      contents: read
      id-token: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - uses: actions/download-artifact@v5
        with:
          path: npm/platforms
      - run: node scripts/tarballs.js --all
      - name: Platform packages first, so that the root never names one that is missing
        run: |
          version=$(jq -r .version package.json)
          for name in $(jq -r '"swagger-docs-mcp-" + .[].name' npm/targets.json) swagger-docs-mcp; do
            # A run that failed half-way can be started again.
            if [ -z "$(npm view "$name@$version" version 2>/dev/null)" ]; then
              npm publish "./dist/$name-$version.tgz" --provenance --access public
            fi
          done
