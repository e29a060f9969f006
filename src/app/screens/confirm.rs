//! The card that asks before something is lost or given away. Its main button loses nothing.

use crate::app::route::{Question, Route};
use crate::app::screen::{Go, Input, Layer, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::table::Loss;
use crate::app::ui::Ui;

pub struct Confirm(pub Question);

#[derive(Debug, Clone, Copy)]
pub enum Answer {
    NotNow,
    GoAhead,
}

impl Screen for Confirm {
    type Message = Answer;

    const LAYER: Layer = Layer::Card;

    fn show(&self, ui: &mut Ui, shared: &Shared) {
        let strings = ui.strings;
        let (link, people, transfer) = (&strings.link, &strings.people, &strings.transfer);
        let (not_now, start) = (&strings.not_now, &strings.start_new);
        let (title, text, no, yes) = match &self.0 {
            Question::ReplaceGame(_, Loss::Score(score)) => {
                let text = strings
                    .replace_score_why
                    .fill(&[("black", &score.black), ("white", &score.white)]);
                (&strings.replace_score_question, text, not_now, start)
            }
            Question::ReplaceGame(game, Loss::Flicks) => {
                let text =
                    if game.is_retry() { &strings.replace_retry_why } else { &strings.replace_why };
                (&strings.replace_question, text.to_string(), not_now, start)
            }
            Question::Resign => {
                (&link.resign_question, link.resign_why.to_string(), not_now, &link.resign)
            }
            Question::Forget => {
                let seat =
                    shared.profile.servers.seat.as_ref().map(|_| strings.leaves_room.as_str());
                let sentences: Vec<_> =
                    [people.forget_why.as_str()].into_iter().chain(seat).collect();
                (&people.forget_me, sentences.join(" "), not_now, &people.forget)
            }
            Question::SendRating => (
                &transfer.rating_question,
                transfer.rating_why.to_string(),
                not_now,
                &transfer.put_in,
            ),
            Question::ReplaceRating(secrets) => {
                let servers: Vec<_> = secrets.iter().map(|(server, _)| server.name()).collect();
                let text = transfer.which_rating_why.fill(&[("servers", &servers.join(", "))]);
                (&transfer.which_rating, text, &transfer.keep_ours, &transfer.use_theirs)
            }
        };
        ui.dialog(ui.age, title, &text, &[(Answer::NotNow, no.as_str()), (Answer::GoAhead, yes)]);
    }

    fn update(&mut self, answer: Answer, cx: &mut Context) -> Go {
        match (answer, self.0.clone()) {
            (Answer::NotNow, _) => Go::Close,
            (_, Question::ReplaceGame(game, _)) if game.is_retry() => {
                Go::Replace(Route::NewGame(game).agreed())
            }
            (_, Question::ReplaceGame(game, _)) => Go::FromHome(Route::NewGame(game).agreed()),
            (_, Question::ReplaceRating(secrets)) => {
                for (server, secret) in secrets {
                    cx.profile.servers.adopt_secret(server, secret);
                }
                Go::Close
            }
            (_, question) => Go::Reply(Input::Agreed(question)),
        }
    }
}
