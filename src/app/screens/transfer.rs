//! Moving a player's progress: the old phone's link, and the new phone's question.

use alkkagi_online::protocol::{Link, Name, Origin, Secret, Transfer};

use crate::app::paint::qr_code;
use crate::app::profile::Profile;
use crate::app::route::{Question, Route};
use crate::app::screen::{Go, Input, Layer, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::ui::theme;
use crate::app::ui::{Emphasis, Ui, button, column, paragraph, small_button, switch};

/// The code of a longer link would be too fine for a camera to read off a phone.
const LONGEST_SCANNED: usize = 850;

pub struct SendProgress {
    has_rating: bool,
    link: String,
}

#[derive(Debug, Clone, Copy)]
pub enum Message {
    Rating,
    Share,
    Paste,
}

impl SendProgress {
    pub fn new(has_rating: bool, cx: &Context) -> Self {
        let secrets = rated_servers(cx.profile).filter(|_| has_rating).collect();
        let transfer = Transfer { secrets, ..cx.profile.transfer() };
        Self { has_rating, link: cx.url(&Link::Progress(transfer)) }
    }
}

/// A friend's nearby room keeps no ratings.
fn rated_servers(profile: &Profile) -> impl Iterator<Item = (Origin, Secret)> {
    let secrets = profile.servers.secrets.iter();
    secrets
        .filter(|(server, _)| !profile.servers.nearby.contains(server))
        .map(|(server, secret)| (server.clone(), *secret))
}

impl Screen for SendProgress {
    type Message = Message;

    fn show(&self, ui: &mut Ui, shared: &Shared) {
        let (strings, words) = (ui.strings, &ui.strings.transfer);
        let code = qr_code(self.link.clone(), 240.0).only_if(self.link.len() <= LONGEST_SCANNED);
        let controls = vec![
            paragraph("about", &words.about, theme::BODY.sized(14.0)),
            switch(Message::Rating.into(), &words.with_rating, self.has_rating)
                .only_if(rated_servers(&shared.profile).next().is_some()),
            button(Message::Share, &strings.share, Emphasis::Main),
            small_button(Message::Paste, &strings.friends.paste_link, Emphasis::Plain),
        ];
        ui.panes(ui.header(&words.title), code, column(8.0, controls));
    }

    fn route(&self) -> Option<Route> {
        Some(Route::SendProgress { has_rating: self.has_rating })
    }

    fn update(&mut self, message: Message, cx: &mut Context) -> Go {
        match message {
            Message::Rating if !self.has_rating => {
                return Go::Open(Route::Ask(Question::SendRating));
            }
            Message::Rating => *self = Self::new(false, cx),
            Message::Share => {
                cx.share(&Self::new(self.has_rating, cx).link, &cx.strings().cannot_copy_link)
            }
            Message::Paste => cx.platform.paste(),
        }
        Go::Stay
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        if input == Input::Agreed(Question::SendRating) {
            *self = Self::new(true, cx);
        }
        Go::Stay
    }
}

pub struct TakeProgress(pub Transfer);

#[derive(Debug, Clone, Copy)]
pub enum Answer {
    Bring,
    NotNow,
}

impl Screen for TakeProgress {
    type Message = Answer;
    const LAYER: Layer = Layer::Card;

    fn show(&self, ui: &mut Ui, _: &Shared) {
        let (strings, words, Self(transfer)) = (ui.strings, &ui.strings.transfer, self);
        let stars: usize = transfer.stars.values().map(|stars| usize::from(*stars)).sum();
        let days = transfer.days.values().filter(|day| day.solved_on.is_some()).count();
        let servers: Vec<_> = transfer.secrets.iter().map(|(server, _)| server.name()).collect();
        let sentences = [
            transfer
                .name
                .as_ref()
                .map(|it| words.has_name.fill(&[("name", &strings.people.name(it))])),
            Some(words.contents.fill(&[
                ("ranks", &transfer.ranks_beaten),
                ("stars", &stars),
                ("days", &days),
            ])),
            (!transfer.secrets.is_empty())
                .then(|| words.has_rating.fill(&[("servers", &servers.join(", "))])),
        ];
        let text = sentences.into_iter().flatten().collect::<Vec<_>>().join(" ");
        let choices = [(Answer::Bring, words.bring.as_str()), (Answer::NotNow, &strings.not_now)];
        ui.dialog(ui.age, &words.question, &text, &choices);
    }

    fn update(&mut self, answer: Answer, cx: &mut Context) -> Go {
        let Answer::Bring = answer else { return Go::Close };
        let (words, mut contested) = (&cx.strings().transfer, Vec::new());
        cx.toast(&words.brought);
        let name = cx.profile.bring_over(self.0.clone());
        for (server, secret) in std::mem::take(&mut self.0.secrets) {
            let servers = &mut cx.profile.servers;
            let is_in_use = servers.has_pending_leave(&server)
                || servers.seat.as_ref().is_some_and(|seat| seat.room.server == server);
            match servers.secrets.get(&server) {
                None => servers.adopt_secret(server, secret),
                Some(own) if *own == secret => {}
                Some(_) if is_in_use => cx.toast(&words.leave_room_first),
                Some(_) => contested.push((server, secret)),
            }
        }
        match name {
            Some(name) => Go::Replace(Route::WhichName(Box::new((name, contested)))),
            None => ask_which_rating(contested),
        }
    }
}

fn ask_which_rating(secrets: Vec<(Origin, Secret)>) -> Go {
    if secrets.is_empty() {
        Go::Close
    } else {
        Go::Replace(Route::Ask(Question::ReplaceRating(secrets)))
    }
}

/// Asks whether to go by the other phone's name.
pub struct WhichName {
    pub name: Name,
    /// For the question that follows.
    pub secrets: Vec<(Origin, Secret)>,
}

#[derive(Debug, Clone, Copy)]
pub enum Choice {
    Theirs,
    Ours,
}

impl Screen for WhichName {
    type Message = Choice;

    const LAYER: Layer = Layer::Card;

    fn show(&self, ui: &mut Ui, shared: &Shared) {
        let (people, words) = (&ui.strings.people, &ui.strings.transfer);
        let ours =
            shared.profile.settings.name.as_ref().map(|it| people.name(it)).unwrap_or_default();
        let theirs = people.name(&self.name);
        let choices = [(Choice::Theirs, theirs.as_str()), (Choice::Ours, &ours)];
        ui.dialog(ui.age, &words.which_name, &words.which_name_why, &choices);
    }

    fn update(&mut self, choice: Choice, cx: &mut Context) -> Go {
        if let Choice::Theirs = choice {
            cx.profile.settings.name = Some(self.name.clone());
        }
        ask_which_rating(std::mem::take(&mut self.secrets))
    }
}
