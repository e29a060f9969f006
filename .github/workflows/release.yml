# On a tag, builds the APK and the archive of programs, and attaches them to a draft release.
# It needs two secrets: ALKKAGI_KEYSTORE_BASE64, and ALKKAGI_KEYSTORE_PASSWORD. A phone takes an
# update only if it is signed with the same key.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  downloads:
    runs-on: ubuntu-latest
    # The scripts install Debian's packages.
    container: rust:1-bookworm
    timeout-minutes: 90
    env:
      ALKKAGI_SERVER: ${{ vars.ALKKAGI_SERVER }}
      ALKKAGI_SITE: ${{ vars.ALKKAGI_SITE }}
    steps:
      - uses: actions/checkout@v5
      - name: Build the APK
        env:
          KEYSTORE: ${{ secrets.ALKKAGI_KEYSTORE_BASE64 }}
          ALKKAGI_KEYSTORE_PASSWORD: ${{ secrets.ALKKAGI_KEYSTORE_PASSWORD }}
        run: |
          export ALKKAGI_KEYSTORE="$RUNNER_TEMP/alkkagi.keystore"
          echo "${KEYSTORE:?the signing key is missing}" | base64 --decode > "$ALKKAGI_KEYSTORE"
          scripts/android-apk
      - name: Build the archive
        run: scripts/dist
      - name: Make the draft
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          apt-get install -y --no-install-recommends gh
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --notes-file CHANGELOG.md \
            dist/alkkagi.apk dist/alkkagi-*.tar.gz
