//! The invite page: a card over the game's own page, which loads while the card is read. Looking at
//! it takes no seat, so a chat app's preview does no harm, and nobody is seated twice by a browser
//! and the app.

use std::sync::Arc;

use alkkagi_online::protocol::{CodeError, DataError, Invite, MAX_GUESTS, Refusal, RoomCode};
use askama::Template;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::{Html, IntoResponse};
use url::form_urlencoded;

use super::game::GameHead;
use super::{Card, language_of};
use crate::addresses::Address;
use crate::mailbox::Summary;
use crate::{Server, rooms};

#[derive(Template)]
#[template(path = "invite.html", blocks = ["sheet"])]
struct InvitePage<'a> {
    card: Card<'a>,
    in_kakaotalk: bool,
    offers_new_room: bool,
    room: Result<(Invite, Summary), NoRoom>,
}

enum NoRoom {
    BadCode(CodeError),
    Closed,
    TooManyGuesses,
    Unavailable,
}

pub async fn invite(
    State(server): State<Arc<Server>>,
    address: Address,
    uri: Uri,
    headers: HeaderMap,
) -> impl IntoResponse {
    let room = find(&server, address, uri.path()).await;
    let status = match room {
        Ok(_) => StatusCode::OK,
        Err(NoRoom::TooManyGuesses) => StatusCode::TOO_MANY_REQUESTS,
        Err(NoRoom::Unavailable) => StatusCode::SERVICE_UNAVAILABLE,
        Err(_) => StatusCode::NOT_FOUND,
    };
    let agent = headers.get(header::USER_AGENT).map(|agent| agent.as_bytes()).unwrap_or_default();
    let in_kakaotalk = String::from_utf8_lossy(agent).contains("KAKAOTALK");
    let card = Card::new(&server, language_of(&headers));
    let offers_new_room =
        matches!(room, Err(NoRoom::Closed)) && server.settings.nearby_host.is_none();
    let page = InvitePage { card, in_kakaotalk, offers_new_room, room };
    // From KakaoTalk the game is likely to be played in another browser.
    let game =
        if page.room.is_ok() && !in_kakaotalk { page.over_game(&server).await } else { None };
    let headers =
        [(header::CACHE_CONTROL, "no-store"), (header::VARY, "Accept-Language, User-Agent")];
    (status, headers, Html(game.unwrap_or_else(|| page.to_string())))
}

/// The code in `/r/CODE`. Chat apps take what follows a link for part of it, as in `/r/K7MP에서`.
fn code_in(path: &str) -> Result<RoomCode, CodeError> {
    let rest = path.splitn(3, '/').nth(2).unwrap_or_default();
    match rest.split(|c: char| !c.is_ascii_alphanumeric()).next().unwrap_or_default().parse() {
        // The code may have a space or a dash in it, or be in wide letters.
        Err(CodeError::Length) => {
            form_urlencoded::parse(rest.as_bytes()).next().unwrap_or_default().0.parse()
        }
        code => code,
    }
}

/// The page says whether a room exists, so it counts as a guess just as `join` does.
async fn find(
    server: &Arc<Server>,
    address: Address,
    path: &str,
) -> Result<(Invite, Summary), NoRoom> {
    let code = code_in(path).map_err(NoRoom::BadCode)?;
    server.addresses.count_guess(address).or(Err(NoRoom::TooManyGuesses))?;
    let room = rooms::open(server, &code).await;
    if !matches!(room, Err(Refusal::NoSuchRoom)) {
        server.addresses.excuse_guess(address);
    }
    let summary = match room {
        Ok(room) => room.summary().await.filter(|summary| !summary.is_rated),
        Err(Refusal::NoSuchRoom) => None,
        Err(_) => return Err(NoRoom::Unavailable),
    };
    Ok((Invite { server: server.settings.origin.clone(), code }, summary.ok_or(NoRoom::Closed)?))
}

impl InvitePage<'_> {
    async fn over_game(&self, server: &Server) -> Option<String> {
        let (title, description) = (self.title(), &self.description());
        let head = GameHead { card: &self.card, title, description, is_public: false };
        let game = head.over_game(server).await?;
        Some(game.replacen("<body>", &format!("<body>{}", self.as_sheet()), 1))
    }

    /// KakaoTalk's own browser closes when the chat is reopened, and a seat taken there is out of
    /// any other browser's reach. This link has it hand the invite to the phone's browser.
    fn way_out_of_kakaotalk(&self, invite: &Invite) -> Option<String> {
        let link: String = form_urlencoded::byte_serialize(invite.to_string().as_bytes()).collect();
        self.in_kakaotalk.then(|| format!("kakaotalk://web/openExternal?url={link}"))
    }

    fn title(&self) -> &str {
        let page = self.card.page;
        match self.room {
            Ok((_, Summary { is_party: true, .. })) => &page.come_to_party,
            Ok(_) => &page.come_and_play,
            Err(NoRoom::Closed) => &page.room_closed,
            Err(NoRoom::BadCode(_)) => &page.bad_link,
            Err(NoRoom::TooManyGuesses | NoRoom::Unavailable) => &page.wait,
        }
    }

    fn description(&self) -> String {
        let Card { strings, page, .. } = self.card;
        match &self.room {
            Ok((_, summary)) => strings.setup(summary.setup),
            Err(NoRoom::Closed) => page.ask_or_make.to_string(),
            // In an address, a short code is a link that was cut off.
            Err(NoRoom::BadCode(CodeError::Length)) => {
                strings.data_error(DataError::CutOff).to_owned()
            }
            Err(NoRoom::BadCode(error)) => strings.code_error(*error),
            Err(NoRoom::TooManyGuesses) => strings.refusal(Refusal::TooManyGuesses).to_owned(),
            Err(NoRoom::Unavailable) => page.lookup_failed.to_string(),
        }
    }

    fn seats(&self, room: &Summary) -> String {
        let Card { strings, page, .. } = self.card;
        let seats = if room.is_party { MAX_GUESTS } else { room.setup.seating().players() };
        match room.vacancy {
            _ if room.is_locked => page.locked.to_string(),
            Ok(_) => page.seats_taken.fill(&[("taken", &room.taken), ("seats", &seats)]),
            Err(_) if room.is_party => page.party_begun.to_string(),
            Err(refusal) => page.watch_or_return.fill(&[("reason", &strings.refusal(refusal))]),
        }
    }
}
