plugins {
    id("com.android.application") version "8.13.0"
}

fun setting(name: String): String = providers.gradleProperty(name).get()

val libraries = layout.buildDirectory.dir("rust").get().asFile
val keystore: String? = System.getenv("ALKKAGI_KEYSTORE")

android {
    namespace = "app.alkkagi"
    compileSdk = setting("targetSdk").toInt()

    defaultConfig {
        applicationId = setting("applicationId")
        minSdk = setting("minSdk").toInt()
        targetSdk = setting("targetSdk").toInt()
        versionCode = setting("versionCode").toInt()
        versionName = setting("versionName")
        manifestPlaceholders["linkDomain"] = setting("linkDomain")
    }

    compileOptions {
        sourceCompatibility = JavaVersion.VERSION_17
        targetCompatibility = JavaVersion.VERSION_17
    }

    sourceSets.getByName("main").jniLibs.srcDir(libraries)

    if (keystore != null) {
        buildTypes.getByName("release").signingConfig = signingConfigs.create("release") {
            storeFile = file(keystore)
            storePassword = System.getenv("ALKKAGI_KEYSTORE_PASSWORD")
            keyAlias = "alkkagi"
            keyPassword = System.getenv("ALKKAGI_KEYSTORE_PASSWORD")
        }
    }
}

// A nearby room serves the web client.
val buildWeb = tasks.register<Exec>("buildWeb") {
    commandLine(rootDir.resolveSibling("scripts/build-web").path)
}

// Cargo knows what is up to date, so this always runs.
val buildRust = tasks.register<Exec>("buildRust") {
    dependsOn(buildWeb)
    environment("ALKKAGI_WEB_CLIENT", rootDir.resolveSibling("dist/web").path)
    workingDir = rootDir.resolve("library")
    commandLine(
        "cargo", "ndk", "--target", "arm64-v8a", "--target", "armeabi-v7a", "--target", "x86_64",
        "--platform", setting("minSdk"), "--output-dir", libraries.path,
        "build", "--locked", "--release",
    )
}

tasks.named("preBuild") {
    dependsOn(buildRust)
}
