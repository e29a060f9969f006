//! Saves. One that opens is written back the same, and a saved game can be played on.

#![no_main]

use std::fmt::Debug;

use alkkagi::app::readers::{
    Format, LinkGames, LocalGame, LocalTable, PastGame, Progress, Route, Servers, Settings, Stars,
    Table, decode, encode,
};
use alkkagi_fuzz::{any_flick, assert_survives_json};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    open::<Servers>(bytes);
    open::<Stars>(bytes);
    open::<Vec<Route>>(bytes);
    open::<LinkGames>(bytes);
    open::<Progress>(bytes);
    if let Some(Some(retry)) = open::<Option<LocalGame>>(bytes) {
        play_on(LocalTable::new(retry));
    }
    open::<Vec<PastGame>>(bytes);
    if let Some((games, _)) = Vec::<PastGame>::salvage(bytes) {
        assert_eq!(open(encode(&games).unwrap().as_bytes()), Some(games));
    }
    if let Some(settings) = open::<Settings>(bytes) {
        assert_survives_json(&settings.people.setup());
    }
    if let Some(saved) = open::<LocalGame>(bytes) {
        play_on(LocalTable::new(saved));
    }
});

fn open<T: Format + PartialEq + Debug>(bytes: &[u8]) -> Option<T> {
    let data = decode(bytes).ok()?;
    assert_eq!(decode(encode(&data).unwrap().as_bytes()).as_ref(), Ok(&data));
    Some(data)
}

fn play_on(mut table: LocalTable) {
    table.play_again(0);
    table.playback().end_break();
    for _side in 0..2 {
        if let Some(formation) = table.view().own_formation().cloned() {
            table.arrange(formation, true);
        }
    }
    let view = table.view();
    assert!(view.may_flick || view.busy, "nobody can move");
    if view.may_flick {
        table.flick(any_flick(view.position, view.to_move.side()).unwrap(), &mut Vec::new());
        let view = table.view();
        assert!(view.shot.is_some() || view.is_in_tiebreak());
    }
    assert_survives_json(table.game());
}
