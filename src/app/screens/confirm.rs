//! A card that asks before something is lost.

use crate::app::screen::{Go, Layer, Screen};
use crate::app::shared::{Context, Shared};
use crate::app::ui::Ui;

pub struct Confirm {
    title: String,
    text: String,
    /// The label of the button that loses nothing, which is the main one.
    no: String,
    yes: String,
    go_ahead: Option<Box<GoAhead>>,
}

type GoAhead = dyn FnOnce(&mut Context) -> Go + Send;

#[derive(Debug, Clone, Copy)]
pub enum Answer {
    NotNow,
    GoAhead,
}

impl Confirm {
    /// `words` are the title, the text, and the labels for no and yes. The card has closed by the
    /// time that `go_ahead`'s answer is followed.
    pub fn new(
        words: [&str; 4],
        go_ahead: impl FnOnce(&mut Context) -> Go + Send + 'static,
    ) -> Self {
        let [title, text, no, yes] = words.map(str::to_owned);
        Self { title, text, no, yes, go_ahead: Some(Box::new(go_ahead)) }
    }

    pub fn ask(words: [&str; 4], go_ahead: impl FnOnce(&mut Context) -> Go + Send + 'static) -> Go {
        Go::open(Self::new(words, go_ahead))
    }
}

impl Screen for Confirm {
    type Message = Answer;
    const LAYER: Layer = Layer::Card;

    fn show(&self, ui: &mut Ui, _: &Shared) {
        let choices = [(Answer::NotNow, self.no.as_str()), (Answer::GoAhead, &self.yes)];
        ui.dialog(ui.age, &self.title, &self.text, &choices);
    }

    fn update(&mut self, answer: Answer, cx: &mut Context) -> Go {
        let go_ahead = self.go_ahead.take().filter(|_| matches!(answer, Answer::GoAhead));
        match go_ahead.map_or(Go::Stay, |go_ahead| go_ahead(cx)) {
            Go::Stay => Go::Close,
            Go::Open(screen) => Go::Replace(screen),
            go => go,
        }
    }
}
