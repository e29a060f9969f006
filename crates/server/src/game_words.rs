//! The words that the app lends to the server's pages, so that both call a thing by one name.

use alkkagi_online::protocol::{CodeError, DataError, Refusal};
use alkkagi_rules::bot::Feat;
use alkkagi_rules::game::Setup;
use alkkagi_rules::language::Language;

/// The app's words for the game's own things, in one language.
pub trait GameWords: Sync {
    fn setup(&self, setup: Setup) -> String;
    fn feat(&self, feat: Feat) -> &str;
    fn refusal(&self, refusal: Refusal) -> &str;
    fn code_error(&self, error: CodeError) -> String;
    fn data_error(&self, error: DataError) -> &str;
}

/// How the program that runs the server lends it the app's words.
pub type GameWordsIn = fn(Language) -> &'static dyn GameWords;
