//! Moving a player's progress: the old phone's link, and the new phone's question.

use alkkagi_online::protocol::{Link, Origin, Secret, Transfer};

use super::confirm::Confirm;
use super::open_link;
use crate::app::paint::qr_code;
use crate::app::profile::Profile;
use crate::app::screen::{Go, Input, Layer, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::ui::theme;
use crate::app::ui::{Emphasis, Ui, button, column, paragraph, small_button, switch};

/// The code of a longer link would be too fine for a camera to read off a phone.
const LONGEST_SCANNED: usize = 850;

pub struct Departure {
    has_rating: bool,
    link: String,
}

#[derive(Debug, Clone, Copy)]
pub enum Message {
    Rating,
    RatingAgreed,
    Share,
    Paste,
}

impl Departure {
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

impl Screen for Departure {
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

    fn update(&mut self, message: Message, cx: &mut Context) -> Go {
        let (strings, words) = (cx.strings(), &cx.strings().transfer);
        match message {
            Message::Rating if !self.has_rating => {
                let words: [&str; 4] =
                    [&words.rating_question, &words.rating_why, &strings.not_now, &words.put_in];
                return Confirm::ask(words, |_| Go::reply(Message::RatingAgreed));
            }
            Message::Rating => *self = Self::new(false, cx),
            Message::RatingAgreed => *self = Self::new(true, cx),
            Message::Share => {
                cx.share(&Self::new(self.has_rating, cx).link, &strings.cannot_copy_link)
            }
            Message::Paste => cx.platform.paste(),
        }
        Go::Stay
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        if let Input::Pasted(text) = input { open_link(&text, cx) } else { Go::Stay }
    }
}

pub struct Arrival(pub Transfer);

#[derive(Debug, Clone, Copy)]
pub enum Answer {
    Bring,
    NotNow,
}

impl Screen for Arrival {
    type Message = Answer;
    const LAYER: Layer = Layer::Card;

    fn show(&self, ui: &mut Ui, _: &Shared) {
        let (strings, words, Self(transfer)) = (ui.strings, &ui.strings.transfer, self);
        let stars: usize = transfer.stars.values().map(|stars| usize::from(*stars)).sum();
        let days = transfer.days.values().filter(|day| day.solved_on.is_some()).count();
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
                .then(|| words.has_rating.fill(&[("servers", &names(&transfer.secrets))])),
        ];
        let text = sentences.into_iter().flatten().collect::<Vec<_>>().join(" ");
        let choices = [(Answer::Bring, words.bring.as_str()), (Answer::NotNow, &strings.not_now)];
        ui.dialog(ui.age, &words.question, &text, &choices);
    }

    fn update(&mut self, answer: Answer, cx: &mut Context) -> Go {
        let Answer::Bring = answer else { return Go::Close };
        let (words, mut contested) = (&cx.strings().transfer, Vec::new());
        cx.toast(&words.brought);
        cx.profile.bring_over(self.0.clone());
        for (server, secret) in std::mem::take(&mut self.0.secrets) {
            let servers = &mut cx.profile.servers;
            let is_in_use = servers.owes_leave(&server)
                || servers.seat.as_ref().is_some_and(|seat| seat.room.server == server);
            match servers.secrets.get(&server) {
                None => servers.adopt_secret(server, secret),
                Some(own) if *own == secret => {}
                Some(_) if is_in_use => cx.toast(&words.leave_room_first),
                Some(_) => contested.push((server, secret)),
            }
        }
        if contested.is_empty() {
            return Go::Close;
        }
        let why = words.which_rating_why.fill(&[("servers", &names(&contested))]);
        let question =
            Confirm::new([&words.which_rating, &why, &words.keep_ours, &words.use_theirs], |cx| {
                for (server, secret) in contested {
                    cx.profile.servers.adopt_secret(server, secret);
                }
                Go::Stay
            });
        Go::replace(question)
    }
}

fn names(secrets: &[(Origin, Secret)]) -> String {
    secrets.iter().map(|(server, _)| server.name()).collect::<Vec<_>>().join(", ")
}
