//! The card over a finished game, once the last stone has dropped.

use alkkagi_rules::game::{Outcome, Reason, Seat};
use macroquad::math::{Vec2, vec2};

use super::{Play, best_flick, chance, room_result, title_effects};
use crate::app::board_buttons::Tool;
use crate::app::paint::{Expression, Pose, confetti, emblem, in_rays, posed_face, stone_set};
use crate::app::saves::Progress;
use crate::app::shared::Shared;
use crate::app::table::{LAST_LOOK_SECONDS, Mood, OnlineView, TableView};
use crate::app::ui::theme::{self, GOLD, MUTED, TEXT};
use crate::app::ui::{
    Align, Block, Cut, Emphasis, Icon, Message, Press, Shape, Ui, button, column, icon_button,
    label, line, paragraph, picture, row, say, small_button, status,
};
use crate::platform::Role;
use crate::strings::Strings;

/// The screen's own buttons on the card, beside Review and Share.
pub struct ResultButtons<'a, M> {
    pub main: (M, &'a str),
    /// Whether other people wait for `main`, so that no missed chance may come before it.
    pub is_urgent: bool,
    /// One more beside Review and Share.
    pub extra: Option<(M, &'a str)>,
    /// Opens the screen's menu, which the card covers.
    pub menu: Option<M>,
    pub react: Option<M>,
    pub way_out: (M, &'a str),
}

/// Seconds since a card became due after the last shot. It is negative until then.
pub(super) fn age(table: &TableView) -> f32 {
    table.shot.map_or(f64::MAX, |shot| shot.settled_for() - LAST_LOOK_SECONDS) as f32
}

/// Whether the game is over and its last stone has dropped.
pub fn is_due(table: &TableView) -> bool {
    table.outcome.is_some() && age(table) >= 0.0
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

impl Play {
    /// Shows the card over a finished game.
    pub fn show_result<M: Message>(
        &self,
        ui: &mut Ui,
        table: &TableView,
        shared: &Shared,
        buttons: ResultButtons<M>,
    ) {
        let Some((outcome, mood)) = table.outcome.zip(table.mood()) else { return };
        if ui.is_covered || !is_due(table) {
            return;
        }
        let has_time = !buttons.is_urgent && !shared.tables.online.is_under_way();
        let chance = self.chance.found.as_ref().filter(|_| mood == Mood::Lost && has_time);
        let (strings, progress, age) = (ui.strings, &shared.profile.progress, age(table));
        let verdict = strings.verdict(table.setup.kit(), table.players, outcome.winner);
        let far_side = for_far_side(&verdict).only_if(shared.is_face_to_face(table));
        let celebration = celebration(strings, table, age);
        let has_confetti = mood == Mood::Won || celebration.is_some();
        let (picture, title) = celebration.unwrap_or_else(|| {
            let picture = match chance {
                Some(chance) => chance::show(strings, chance, table.near),
                None => plain_picture(strings, table, age),
            };
            (picture, title(strings, table, outcome, verdict, age))
        });
        let words = column(
            0.0,
            vec![title, figures(strings, table, outcome, progress), prize(strings, table)],
        );
        let buttons = button_rows(strings, table, buttons, chance.is_some());
        ui.picture_card(age, far_side, picture, vec![words, buttons]);
        if has_confetti {
            confetti(ui, age);
        }
    }
}

fn button_rows<'a, M: Message>(
    strings: &Strings,
    table: &TableView,
    buttons: ResultButtons<M>,
    has_chance: bool,
) -> Block<'a> {
    let has_had_say = |room: OnlineView, me: Seat| {
        !room.may_drop() && (room.seats[me.index()].rematch || room.people.outgoing.contains(&me))
    };
    let is_spent = table.online.is_some_and(|room| room.me.is_some_and(|me| has_had_say(room, me)));
    let own = buttons.extra.into_iter().chain([buttons.way_out]);
    let others =
        [(Tool::Review.into(), strings.review.as_str()), (Tool::Share.into(), &strings.share)]
            .into_iter()
            .chain(own.map(|(message, text)| (Press::from(message), text)))
            .map(|(press, text)| small_button(press, text, Emphasis::Plain));
    let aside = |message: Option<M>, icon, name| {
        message.map(|it| icon_button(it, icon, name, Emphasis::Quiet)).unwrap_or_default()
    };
    let emphasis = if is_spent { Emphasis::Spent } else { Emphasis::main_if(!has_chance) };
    let offer = button(Tool::TryChance, &strings.try_it, Emphasis::Main).only_if(has_chance);
    let main = button(buttons.main.0, buttons.main.1, emphasis);
    let main = if buttons.menu.is_some() || buttons.react.is_some() {
        let menu = aside(buttons.menu, Icon::Menu, &strings.menu);
        let react = aside(buttons.react, Icon::Speech, &strings.react);
        column(6.0, vec![offer, line(2.0, vec![menu, main.filling(), react])])
    } else {
        row(6.0, vec![offer, main])
    };
    column(6.0, vec![main, row(6.0, others.collect())])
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
    let beaten = table.promotion()?;
    let bow = Pose { expression: Expression::Bow, ..Pose::default() };
    let picture =
        in_rays(age, move |ui, centre, radius| posed_face(ui, beaten.into(), bow, centre, radius));
    let title = strings.ladder.you_beat.fill(&[("name", &strings.rank_name(beaten))]);
    Some((picture, heading(&title)))
}

/// What a promotion brings: the next rank, and a set of stones.
fn prize<'a>(strings: &Strings, table: &TableView) -> Block<'a> {
    let Some(beaten) = table.promotion() else { return Block::default() };
    let next = beaten.next().map_or(strings.top_rank.to_string(), |next| {
        strings.rank_opened.fill(&[("rank", &strings.rank(next))])
    });
    let stones = strings.ladder.stones_won.fill(&[("stones", &strings.stone_set(beaten))]);
    let words = column(
        0.0,
        vec![
            paragraph("next", &next, theme::LABEL.aligned(Align::Left)),
            paragraph("prize", &stones, theme::CAPTION.coloured(GOLD).aligned(Align::Left)),
        ],
    );
    line(10.0, vec![stone_set(beaten), words.filling()]).padded(vec2(6.0, 6.0), Vec2::ZERO)
}

fn plain_picture<'a>(strings: &Strings, table: &'a TableView, age: f32) -> Block<'a> {
    match table.past_game.filter(|_| table.mood() != Some(Mood::Lost)).and_then(best_flick::find) {
        Some(best) => best_flick::show(strings, best, table, age),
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
