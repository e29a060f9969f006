//! The card over a finished game, once the last stone has dropped.

use alkkagi_online::protocol::Reaction;
use alkkagi_rules::bot::coach::Chance;
use alkkagi_rules::bot::{Feat, Rank};
use alkkagi_rules::game::{Outcome, Reason, Seat};
use macroquad::math::{Vec2, vec2};

use super::{best_flick, chance, online, room_result, title_effects};
use crate::app::board_buttons::Tool;
use crate::app::paint::{confetti, emblem, face, in_rays, stone_set};
use crate::app::saves::Progress;
use crate::app::shared::Shared;
use crate::app::table::{Mood, OnlineView, Player, Shot, TableView};
use crate::app::ui::theme::{self, GOLD, MUTED, TEXT};
use crate::app::ui::{
    Block, Cut, Emphasis, Message, Press, Shape, Ui, button, column, label, line, paragraph,
    picture, row, say, small_button, status,
};
use crate::platform::Role;
use crate::strings::Strings;

/// The card waits this much longer for a stamp to be read.
const STAMP_SECONDS: f64 = 0.5;

/// The screen's own buttons on the card, beside Review and Share.
pub struct ResultButtons<'a, M> {
    pub main: (M, &'a str),
    /// Whether other people wait for `main`, so that no missed chance may come before it.
    pub is_urgent: bool,
    /// One more, such as a room's list of people.
    pub extra: Option<(M, &'a str)>,
    pub react: Option<fn(Reaction) -> M>,
    pub way_out: (M, &'a str),
}

/// Seconds since a card became due after the last shot. It is negative until then.
pub(super) fn age(table: &TableView) -> f32 {
    let wait = |shot: &Shot| Feat::of(&shot.trajectory).map_or(0.0, |_| STAMP_SECONDS);
    table.shot.map_or(f64::MAX, |shot| shot.settled_for() - wait(shot)) as f32
}

/// Whether the game is over and its last stone has dropped.
pub fn is_due(table: &TableView) -> bool {
    table.outcome.is_some() && age(table) >= 0.0
}

/// The rank that has just been beaten for the first time.
fn promotion(table: &TableView) -> Option<Rank> {
    table.challenge.filter(|it| it.is_promotion).map(|it| it.rank)
}

/// A card's line for the player across the table.
pub(super) fn for_far_side<'a>(text: &str) -> Block<'a> {
    label(text, theme::HEADING.sized(20.0)).padded(vec2(0.0, 4.0), Vec2::ZERO).wrapped(
        |ui, mut row, words| {
            ui.turned(true, row.center(), words);
            ui.draw(Shape::rounded(row.cut_bottom(1.0), 0.0, theme::alpha(TEXT, 0.14)));
        },
    )
}

pub fn show<M: Message>(
    ui: &mut Ui,
    table: &TableView,
    shared: &Shared,
    chance: Option<&Chance>,
    buttons: ResultButtons<M>,
) {
    let chance = chance.filter(|_| !buttons.is_urgent && !shared.tables.online.is_under_way());
    let strings = ui.strings;
    let has_had_say = |room: OnlineView, me: Seat| {
        !room.may_drop && (room.seats[me.index()].rematch || room.people.outgoing.contains(&me))
    };
    let is_spent = table.online.is_some_and(|room| room.me.is_some_and(|me| has_had_say(room, me)));
    let own = buttons.extra.into_iter().chain([buttons.way_out]);
    let others =
        [(Tool::Review.into(), strings.review.as_str()), (Tool::Share.into(), &strings.share)]
            .into_iter()
            .chain(own.map(|(message, text)| (Press::from(message), text)))
            .map(|(press, text)| small_button(press, text, Emphasis::Plain));
    if table.outcome.is_some() && !ui.is_covered {
        let emphasis = if is_spent { Emphasis::Spent } else { Emphasis::main_if(chance.is_none()) };
        let offer = chance.map(|_| button(Tool::TryChance, &strings.try_it, Emphasis::Main));
        let main = offer.into_iter().chain([button(buttons.main.0, buttons.main.1, emphasis)]);
        let rows = vec![
            buttons.react.map(|it| online::reaction_buttons(strings, it)).unwrap_or_default(),
            row(6.0, main.collect()),
            row(6.0, others.collect()),
        ];
        card(ui, table, shared, chance, column(6.0, rows));
    }
}

fn card(ui: &mut Ui, table: &TableView, shared: &Shared, chance: Option<&Chance>, buttons: Block) {
    let (Some((outcome, mood)), age) = (table.outcome.zip(table.mood()), age(table)) else {
        return;
    };
    if age < 0.0 {
        return ui.page.change_in((-age).into());
    }
    let (strings, progress) = (ui.strings, &shared.profile.progress);
    let verdict = strings.verdict(table.setup.kit(), table.players, outcome.winner);
    let far_side = for_far_side(&verdict).only_if(shared.is_face_to_face(table));
    let is_great = room_result::champion(table).is_some() || promotion(table).is_some();
    let (picture, title) = celebration(strings, table, age).unwrap_or_else(|| {
        let picture = match chance {
            Some(chance) => chance::show(strings, chance, table.near),
            None => plain_picture(strings, table, age),
        };
        (picture, title(strings, table, outcome, verdict, age))
    });
    let words = column(0.0, vec![title, figures(strings, table, outcome, progress)]);
    ui.picture_card(age, far_side, picture, vec![words, buttons]);
    if mood == Mood::Won || is_great {
        confetti(ui, age);
    }
}

/// The picture and the title for a party's champion, or for a new rank.
fn celebration<'a>(
    strings: &Strings,
    table: &TableView,
    age: f32,
) -> Option<(Block<'a>, Block<'a>)> {
    let heading =
        |text: &str| say("title", Role::Heading, text, theme::HEADING.sized(28.0).coloured(GOLD));
    if let Some(name) = room_result::champion(table) {
        let alias = name.alias;
        let title = strings.people.champion.fill(&[("name", &strings.people.name(name))]);
        let picture =
            in_rays(age, move |ui, centre, radius| emblem(ui, alias, centre, 0.8 * radius));
        return Some((picture, heading(&title)));
    }
    let beaten = promotion(table)?;
    let title = match beaten.next() {
        Some(next) => strings.rank_opened.fill(&[("rank", &strings.rank(next))]),
        None => strings.top_rank.clone(),
    };
    let shown = beaten.next().unwrap_or(beaten);
    let picture = in_rays(age, move |ui, centre, radius| face(ui, shown.into(), centre, radius));
    let win = strings.ladder.you_beat.fill(&[("name", &strings.rank_name(beaten))]);
    let prize = strings.ladder.stones_won.fill(&[("stones", &strings.stone_set(beaten))]);
    let prize = paragraph("prize", &prize, theme::CAPTION.coloured(GOLD));
    let words = column(0.0, vec![paragraph("beaten", &win, theme::LABEL), prize]);
    Some((
        picture,
        column(0.0, vec![heading(&title), line(4.0, vec![stone_set(beaten), words.filling()])]),
    ))
}

fn plain_picture<'a>(strings: &Strings, table: &'a TableView, age: f32) -> Block<'a> {
    let is_yours = table.players[table.near] == Player::You;
    match table.past_game.filter(|_| table.mood() != Some(Mood::Lost)).and_then(best_flick::find) {
        Some(best) => best_flick::show(strings, best, is_yours, table.near, age),
        None => picture(Vec2::splat(80.0), 0.0, move |ui, area| {
            title_effects::emblem(ui, area.center(), table, age)
        }),
    }
}

/// The drawn title uses people's names. The mirror has `verdict`, which uses sides as all its labels do.
fn title<'a>(
    strings: &Strings,
    table: &TableView,
    outcome: Outcome,
    verdict: String,
    age: f32,
) -> Block<'a> {
    let mood = table.mood().unwrap_or(Mood::Drawn);
    let (size, colour) = match mood {
        Mood::Won => (32.0, GOLD),
        Mood::Drawn => (30.0, TEXT),
        Mood::Lost => (26.0, MUTED),
    };
    let named = strings.named_verdict(table.setup.kit(), table.players, table.cast, outcome.winner);
    let winner = outcome.winner.and_then(|side| {
        let (colour, names) =
            (strings.side(table.setup.kit(), side), strings.people.side(table.cast, side)?);
        Some(strings.people.seat_is.fill(&[("seat", &colour), ("name", &names)]))
    });
    label(&named, theme::HEADING.sized(size).coloured(colour)).wrapped(move |ui, row, words| {
        title_effects::behind_title(ui, row, mood, age, words);
        ui.describe("title", Role::Heading, &verdict, row);
        if let Some(winner) = &winner {
            ui.describe("winner", Role::Paragraph, winner, row);
        }
    })
}

/// The count that decided it, with the reason only where the count does not show that, and the
/// running score only once there has been an earlier game.
fn figures<'a>(
    strings: &Strings,
    table: &TableView,
    outcome: Outcome,
    progress: &Progress,
) -> Block<'a> {
    let kit = table.setup.kit();
    let standing = table.match_view.map(|it| it.standing);
    let is_evident = match outcome.reason {
        Reason::Forfeit => false,
        _ if standing.is_some() => true,
        reason => reason == Reason::NoStones && outcome.winner.is_some(),
    };
    let reason = room_result::missed_too_many(strings, table)
        .or_else(|| strings.early_end(&table.past_game?.replay.0))
        .or_else(|| (!is_evident).then(|| strings.reason(kit, outcome)));
    let count = match standing {
        Some(standing) => strings.latest_count(kit, standing),
        None => strings.tally(&strings.stones_left, kit, |side| table.count(side)),
    };
    let won = if standing.is_some() { &strings.matches_won } else { &strings.games_won };
    let games = strings.tally(won, kit, |side| table.score[side]);
    let score = match table.cast {
        [] => label(&games, theme::CAPTION.sized(14.0)),
        _ => room_result::named_score(strings, table),
    };
    let wins = table.score.black.saturating_add(table.score.white);
    let gold = theme::LABEL.sized(14.0).coloured(GOLD);
    let last = match table.online {
        Some(room) => status("rematch", &room_result::what_next(strings, table, &room), gold, 1),
        None => help_note(strings, table, progress)
            .map(|it| paragraph("note", it, gold))
            .unwrap_or_default(),
    };
    column(
        0.0,
        vec![
            reason.map(|reason| status("reason", &reason, theme::BODY, 1)).unwrap_or_default(),
            status("stones", &count, theme::BODY, 1).only_if(outcome.reason != Reason::Forfeit),
            score
                .over(move |ui, row| _ = ui.describe("games", Role::Paragraph, &games, row))
                .only_if(wins > outcome.winner.is_some().into()),
            last,
            room_result::end_of_wait(strings, table),
        ],
    )
}

fn help_note<'a>(strings: &'a Strings, table: &TableView, progress: &Progress) -> Option<&'a str> {
    let has_won = table.outcome?.winner == Some(table.near);
    let next = table.challenge.and_then(|it| it.rank.next());
    let stays_shut = has_won && next.is_some_and(|next| next > progress.highest_open_rank());
    table
        .was_helped()
        .then(|| if stays_shut { &strings.rank_needs_no_help } else { &strings.with_help }.as_str())
}
