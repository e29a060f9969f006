# What building for Android takes where there is no SDK. Sourced after setup.sh.
# shellcheck shell=bash

android_work=${target_dir:?}/android
jars=$android_work/jars

# setting NAME: from android/gradle.properties.
setting() {
  sed -n "s/^$1=//p" android/gradle.properties | tr -d '\r'
}

need_android_tools() {
  need_build_libraries
  need clang clang
  need ld.lld lld
  need llvm-ar llvm
  need javac default-jdk-headless
  need mvn maven
  need aapt2 aapt
  need zipalign zipalign
  need apksigner apksigner
  need zip zip
  need unzip unzip
  [ -d /usr/share/android-framework-res ] || install_packages "Android's resources" android-framework-res

  local pom=android/without-sdk/pom.xml
  [ "$jars/complete" -nt $pom ] && return
  rm -rf "$jars"
  mvn --quiet --batch-mode --file $pom dependency:copy-dependencies -DoutputDirectory="$jars" \
    -Dmdep.stripVersion -Dmdep.prependGroupId
  for archive in "$jars"/*.aar; do
    unzip -p "$archive" classes.jar > "${archive%.aar}.jar"
  done
  mv "$jars"/*.android-all.jar "$jars/android-all.jar"
  mv "$jars"/*.r8.jar "$jars/r8.jar"
  touch "$jars/complete"
}

# cargo_android PROCESSOR ARGUMENT...: cargo for the library, on aarch64, armv7 or x86_64. It is linked
# against stubs that define only what Android exports, so that any other import is an error here
# and not on a phone. The web client, which a nearby room serves, must have been built.
cargo_android() {
  local target=$1-linux-android stubs=$android_work/stubs/$1 triple library symbols
  [ "$1" != armv7 ] || target=${target}eabi
  triple=${target/v7/v7a}$(setting minSdk)
  mkdir -p "$stubs"
  for library in c m dl log android; do
    symbols=$(sed -En "s/^($1 )?lib$library\.so //p" android/without-sdk/exports.txt)
    for symbol in $symbols; do echo "void $symbol(void) {}"; done |
      clang --target="$triple" -w -fno-builtin -fuse-ld=lld -nostdlib -shared -Wl,-soname,"lib$library.so" \
        -o "$stubs/lib$library.so" -x c -
  done
  llvm-ar rc "$stubs/libunwind.a"

  local flags=(--target="$triple" -fuse-ld=lld -nostdlib -L"$stubs" "-Wl,-z,defs,-soname,libalkkagi_android.so")
  local name=${target//-/_} capitals
  capitals=$(tr '[:lower:]' '[:upper:]' <<< "$name")
  (
    export ALKKAGI_WEB_CLIENT=$PWD/dist/web
    export "CC_$name=clang" "AR_$name=llvm-ar" "CFLAGS_$name=--target=$triple -ffreestanding -nostdlibinc -DRING_CORE_NOSTDLIBINC=1"
    export "CARGO_TARGET_${capitals}_LINKER=clang" "CARGO_TARGET_${capitals}_RUSTFLAGS=${flags[*]/#/-Clink-arg=}"
    cargo_for "$target" "$2" --locked --package alkkagi-android --target "$target" "${@:3}"
  )
}

# compile_java FOLDER CLASS_PATH SOURCE_FOLDER
compile_java() {
  rm -rf "$1"
  # The classfile lint is about annotations missing from the jars, and not about our code.
  find "$3" -name '*.java' -exec javac --release 17 -encoding UTF-8 -proc:none -Xlint:all,-classfile -Werror -d "$1" -cp "$2" {} +
}

# Robolectric brings its own Android, so the one that is compiled against comes last.
robolectric_class_path() {
  echo "$android_work/classes:$(find "$jars" -name '*.jar' ! -name android-all.jar ! -name r8.jar | paste -sd :):$jars/android-all.jar"
}
