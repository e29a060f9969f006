# Builds the Android app with Gradle, and launches it in an emulator.
name: Android

on: [push, pull_request]

permissions:
  contents: read

jobs:
  emulator:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
      - uses: gradle/actions/setup-gradle@v5
        with:
          gradle-version: "8.14.3"
      - name: Install the Rust tools
        run: |
          rustup target add aarch64-linux-android armv7-linux-androideabi x86_64-linux-android
          cargo install --locked cargo-ndk
      - name: Build the APK and the app bundle
        run: gradle --project-dir android assembleDebug bundleRelease
      - name: Install what looks at the screenshots
        run: sudo apt-get update && sudo apt-get install -y --no-install-recommends imagemagick
      - name: Let the emulator use KVM
        run: sudo chmod 666 /dev/kvm
      - uses: reactivecircus/android-emulator-runner@v2
        with:
          api-level: 36
          target: google_apis
          arch: x86_64
          script: scripts/launch-android android/app/build/outputs/apk/debug/app-debug.apk
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: android-screens
          path: dist/android-*.png
