//! Handing a link to the share sheet or the clipboard, and where each link leads.

use alkkagi_online::protocol::{Link, LinkGame, Origin, Site};

use super::route::Route;
use super::shared::{Context, Share};
use super::table::{DrillName, KnownGame};

/// The link to the game that those screens show, for the page's address: a chat's "Open in browser"
/// passes on nothing else. Progress may hold secrets, and so is never there.
pub fn link_on_show(open: Vec<Route>) -> Option<Link> {
    for route in open.into_iter().rev() {
        return Some(match route {
            Route::LinkGame(game) | Route::LinkSeat(game) | Route::TwoMoves(game) => {
                return game.has_begun().then(|| Link::Move(*game));
            }
            Route::Replay(place) => Link::Replay(place.game.replay),
            Route::Shot(shot) | Route::Puzzle(DrillName::Shared(shot), _) => Link::Shot(*shot),
            // These boards cover any that is under them, and have no link.
            Route::Game | Route::Retry | Route::Puzzle(..) | Route::Room(_) => return None,
            _ => continue,
        });
    }
    None
}

impl Context<'_> {
    /// `failure` is what to say if the clipboard is out of reach.
    pub fn copy(&mut self, link: &str, failure: &str) {
        let copied = self.platform.copy(link);
        self.toast(if copied { &self.strings().link_copied } else { failure });
    }

    /// Opens the share sheet, or copies the link where there is none.
    pub fn share(&mut self, link: &str, failure: &'static str) {
        self.share_text(link, &self.strings().link_copied, failure);
    }

    /// As [`Context::share`], with what to say once it has been copied.
    pub fn share_text(&mut self, text: &str, copied: &'static str, failure: &'static str) {
        self.offer(Share { text: text.to_owned(), copied, failure, game: None });
    }

    /// Shares `text`, the message for that state of a game by link, which counts as sent once it
    /// has gone.
    pub fn share_move(&mut self, link: LinkGame, text: &str) {
        let (copied, failure) = (&self.strings().link.copied, &self.strings().cannot_copy_link);
        self.offer(Share { text: text.to_owned(), copied, failure, game: Some(link) });
    }

    fn offer(&mut self, share: Share) {
        if self.platform.share(&share.text) {
            *self.in_share_sheet = Some(share);
        } else if self.copy_instead(&share) {
            self.note_sent(share);
        }
    }

    pub fn on_shared(&mut self) {
        if let Some(share) = self.in_share_sheet.take() {
            self.note_sent(share);
        }
    }

    /// The player did not ask for a copy and may not use it, so nothing counts as sent.
    pub fn on_share_failed(&mut self) {
        if let Some(share) = self.in_share_sheet.take() {
            self.copy_instead(&share);
        }
    }

    fn copy_instead(&mut self, share: &Share) -> bool {
        let is_copied = self.platform.copy(&share.text);
        self.toast(if is_copied { share.copied } else { share.failure });
        is_copied
    }

    /// The game may have gone on while the sheet was up, and what is new has then not been sent.
    fn note_sent(&mut self, share: Share) {
        let Some(link) = share.game else { return };
        if let Some(saved) = self.profile.links.get(link.id).filter(|saved| saved.link == link) {
            self.profile.keep_link_game(KnownGame { has_news: false, ..saved.clone() });
        }
    }

    pub fn share_link(&mut self, link: &Link) {
        self.share(&self.url(link), &self.strings().cannot_copy_link);
    }

    /// Only a replay or a shot leads to the server of the room that we are in. That server may be a
    /// stranger's, and its page could read a move's names or the secrets in progress.
    pub fn url(&self, link: &Link) -> String {
        let is_public = matches!(link, Link::Replay(_) | Link::Shot(_));
        let room = self.tables.online.connection().filter(|it| is_public && it.was_admitted);
        let server = room.filter(|it| it.nearby_host.is_none()).map(|it| &it.server);
        link.url(&self.site_of(server.or(self.profile.home_server())))
    }

    pub fn home_site(&self) -> Site {
        self.site_of(self.profile.home_server())
    }

    /// This device's own address is no use to a friend, and a phone's does not outlast its room.
    fn site_of(&self, server: Option<&Origin>) -> Site {
        let server = server.filter(|server| !self.profile.servers.nearby.contains(server));
        let public = server.map(|server| self.profile.public_address(server, self.platform));
        let page = self.platform.own_site().filter(|_| !self.platform.is_page_from_phone());
        match public.filter(|public| !public.is_loopback() || page.is_some()) {
            Some(server) => Site::Server(server),
            None => {
                let place = page.as_deref().or(option_env!("ALKKAGI_SITE"));
                place.and_then(|place| place.parse().ok()).unwrap_or(Site::App)
            }
        }
    }
}
