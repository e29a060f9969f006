//! The words that go with a move's link: what the move did, and how to answer it.

use alkkagi_online::protocol::LinkGame;
use alkkagi_rules::bot::Falls;

use crate::strings::Strings;

/// The link comes last, so that no chat takes a word for part of it.
pub fn with_link(strings: &Strings, link: &LinkGame, url: &str) -> String {
    let words = &strings.link;
    let call = if link.to_act().is_some() { &words.message } else { &words.last_message };
    // Most chats show an app's own kind of link as plain text.
    let how = (!url.starts_with("http")).then_some(words.how_to_open.as_str());
    let news = news(strings, link);
    let parts: Vec<_> =
        news.as_deref().into_iter().chain([call.as_str()]).chain(how).chain([url]).collect();
    parts.join(" ")
}

/// "Mina took two. 5 : 3", with the sender's stones first.
fn news(strings: &Strings, link: &LinkGame) -> Option<String> {
    let (words, side) = (&strings.link, link.resigner().unwrap_or(link.sender));
    if let Some(end) = strings.early_end(&link.game) {
        return Some(format!("{end}."));
    }
    let name = strings.people.name(&link.friend(side)?.name);
    let last = link.game.last_turn().filter(|last| last.seat.side() == side);
    let Some(last) = last.filter(|_| link.resigner().is_none()) else {
        let phrase =
            if link.resigner().is_some() { &words.news_resigned } else { &words.news_placed };
        return Some(phrase.fill(&[("name", &name)]));
    };
    // A tiebreak has no stones to take, and its first flick is secret.
    if last.before.count(side.other()) == 0 {
        return Some(words.news_tiebreak.fill(&[("name", &name)]));
    }
    let after = last.after();
    let Falls { taken, lost } = Falls::between(&last.before, &after, side);
    let word = |count: usize| words.counts.get(count - 1).cloned().unwrap_or(count.to_string());
    let what = match (taken, lost) {
        (0, 0) => words.news_none.fill(&[("name", &name)]),
        (_, 0) => words.news_took.fill(&[("name", &name), ("taken", &word(taken))]),
        (0, _) => words.news_lost.fill(&[("name", &name), ("lost", &word(lost))]),
        _ => words.news_traded.fill(&[
            ("name", &name),
            ("taken", &word(taken)),
            ("lost", &word(lost)),
        ]),
    };
    Some(format!("{what} {} : {}.", after.count(side), after.count(side.other())))
}
