//! The pictures that shots' links unfold into. Each is drawn once, on a thread that no game waits for.

mod drawing;

use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use alkkagi_online::protocol::SharedShot;
use alkkagi_rules::bot::{Falls, Feat};
use axum::body::Bytes;
use axum::http::StatusCode;
use lru::LruCache;
use tokio::sync::Semaphore;
use tokio::{task, time};

use super::addresses::{Address, Addresses};
use super::lock::lock;
use super::metrics::Metrics;

/// A picture that has waited this long for its turn is refused.
const LONGEST_WAIT: Duration = Duration::from_secs(3);

#[derive(Clone)]
pub struct Picture {
    pub png: Bytes,
    pub falls: Falls,
    pub feat: Option<Feat>,
}

pub struct Pictures {
    /// The pictures already drawn, by their link's data.
    kept: Mutex<LruCache<String, Picture>>,
    /// Lets one picture be drawn at a time.
    drawing_slot: Arc<Semaphore>,
}

impl Pictures {
    pub fn new(most_kept: NonZeroUsize) -> Self {
        Self { kept: LruCache::new(most_kept).into(), drawing_slot: Semaphore::new(1).into() }
    }
}

/// A shot's picture. Only one that has yet to be drawn counts against the address.
pub async fn of(
    Pictures { kept, drawing_slot }: &Pictures,
    addresses: &Addresses,
    metrics: &Metrics,
    shot: SharedShot,
    address: Address,
) -> Result<Picture, StatusCode> {
    let data = shot.to_string();
    let find = || lock(kept).get(&data).cloned();
    if let Some(picture) = find() {
        return Ok(picture);
    }
    if !addresses.may_have_picture(address) {
        return Err(StatusCode::TOO_MANY_REQUESTS);
    }
    let turn = time::timeout(LONGEST_WAIT, drawing_slot.clone().acquire_owned()).await;
    let turn = turn.or(Err(StatusCode::SERVICE_UNAVAILABLE))?;
    // A chat's members all ask for a new link's picture at once.
    if let Some(picture) = find() {
        return Ok(picture);
    }
    // The thread holds the turn, since a client that hangs up does not stop it.
    let drawing = task::spawn_blocking(move || {
        let shot = shot.trajectory();
        let falls = Falls::between(shot.start(), shot.end(), shot.side());
        (Picture { png: drawing::png(&shot).into(), falls, feat: Feat::of(&shot) }, turn)
    });
    let (picture, _turn) = drawing.await.or(Err(StatusCode::INTERNAL_SERVER_ERROR))?;
    metrics.pictures.inc();
    lock(kept).put(data, picture.clone());
    Ok(picture)
}
