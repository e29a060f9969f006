//! The files with which a domain vouches for its apps, so that phones open its links in them.

use alkkagi_online::protocol::LinkKind;
use alkkagi_rules::words;
use axum::{Json, http::StatusCode};
use clap::Args;
use serde_json::{Value, json};

#[derive(Clone, Args)]
pub struct Apps {
    /// SHA-256 fingerprints of the Android app's signing certificates
    #[arg(long, env = "ALKKAGI_ANDROID_CERTIFICATE", value_delimiter = ',', value_parser = fingerprint)]
    android_certificate: Vec<String>,
    /// The Android app's id
    #[arg(long, env = "ALKKAGI_ANDROID_PACKAGE", default_value = "app.alkkagi")]
    android_package: String,
    /// The iOS app's team and bundle id, as in ABCDE12345.app.alkkagi
    #[arg(long, env = "ALKKAGI_APPLE_APP", value_delimiter = ',', value_parser = apple_app)]
    apple_app: Vec<String>,
}

pub fn android(apps: &Apps) -> Result<Json<Value>, StatusCode> {
    let Apps { android_certificate, android_package, .. } = apps;
    let statement = json!({
        "relation": ["delegate_permission/common.handle_all_urls"],
        "target": {
            "namespace": "android_app",
            "package_name": android_package,
            "sha256_cert_fingerprints": non_empty(android_certificate)?,
        },
    });
    Ok(Json(json!([statement])))
}

pub fn apple(apps: &Apps) -> Result<Json<Value>, StatusCode> {
    let apps = non_empty(&apps.apple_app)?;
    let pattern = |kind: LinkKind| {
        let rest = if kind.has_data_in_path() { "*" } else { "" };
        json!({"/": format!("{}{rest}", kind.path())})
    };
    let details = json!({"appIDs": apps, "components": LinkKind::ALL.map(pattern)});
    Ok(Json(json!({"applinks": {"details": [details]}})))
}

fn non_empty(settings: &[String]) -> Result<&[String], StatusCode> {
    if settings.is_empty() { Err(StatusCode::NOT_FOUND) } else { Ok(settings) }
}

/// Android wants capitals with colons, and tools print either form.
fn fingerprint(text: &str) -> Result<String, &'static str> {
    let bytes: [u8; 32] = hex::FromHex::from_hex(words::fold(text).replace([':', ' '], ""))
        .or(Err("a SHA-256 fingerprint has 64 hex digits"))?;
    Ok(bytes.map(|byte| format!("{byte:02X}")).join(":"))
}

fn apple_app(text: &str) -> Result<String, &'static str> {
    match text.trim().split_once('.') {
        Some((team, bundle)) if team.len() == 10 => Ok(format!("{}.{bundle}", team.to_uppercase())),
        _ => Err("the team's 10 characters come first, then a dot, then the bundle id"),
    }
}
