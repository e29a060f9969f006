//! Links that move a player's progress. One that opens is written back as one that opens the same.

#![no_main]

use alkkagi_fuzz::sealed;
use alkkagi_online::protocol::{Site, Transfer};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    Transfer::find(&String::from_utf8_lossy(bytes)).iter().for_each(check);
    sealed(bytes).and_then(|data| data.parse().ok()).iter().for_each(check);
});

fn check(transfer: &Transfer) {
    let link = transfer.link(&Site::App);
    assert_eq!(Transfer::find(&link).as_ref(), Ok(transfer), "{link}");
}
