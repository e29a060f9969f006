//! Lends the app's words to the server, so that its pages call things what the app does.

use alkkagi_online::protocol::{CodeError, DataError, Refusal};
use alkkagi_rules::bot::Feat;
use alkkagi_rules::game::Setup;
use alkkagi_server::GameWords;

use super::{Language, Strings};

pub fn words_for_pages(language: Language) -> &'static dyn GameWords {
    Strings::of(language)
}

impl GameWords for Strings {
    fn setup(&self, setup: Setup) -> String {
        self.setup(setup)
    }

    fn feat(&self, feat: Feat) -> &str {
        self.feat(feat)
    }

    fn refusal(&self, refusal: Refusal) -> &str {
        self.refusal(refusal)
    }

    fn code_error(&self, error: CodeError) -> String {
        self.invite_error(error.into())
    }

    fn data_error(&self, error: DataError) -> &str {
        self.data_error(error)
    }
}
