name: iOS

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  simulator:
    runs-on: macos-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable && rustup default stable
      - run: brew install brotli esbuild imagemagick jq
      - name: Launch in a simulator and open an invite
        run: ios/test-simulator
      - name: Archive for a device, unsigned
        run: >-
          xcodebuild -quiet -project ios/Alkkagi.xcodeproj -scheme Alkkagi -destination generic/platform=iOS
          -archivePath target/Alkkagi.xcarchive CODE_SIGNING_ALLOWED=NO archive
      - if: always()
        uses: actions/upload-artifact@v5
        with:
          name: ios-screenshots-and-log
          path: test-results/ios
