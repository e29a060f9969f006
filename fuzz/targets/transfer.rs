//! Links that move a player's progress. One that opens is written back as one that opens the same.

#![no_main]

use alkkagi_fuzz::sealed;
use alkkagi_online::protocol::{Link, Site, Transfer};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(Link::Progress(transfer)) = Link::find(&String::from_utf8_lossy(bytes)) {
        check(&transfer);
    }
    sealed(bytes).and_then(|data| data.parse().ok()).iter().for_each(check);
});

fn check(transfer: &Transfer) {
    // Format 1 has every day in full, so the first writing may lose the detail of old ones.
    let link = Link::find(&Link::Progress(transfer.clone()).url(&Site::App)).unwrap();
    let url = link.url(&Site::App);
    assert_eq!(Link::find(&url), Ok(link), "{url}");
}
