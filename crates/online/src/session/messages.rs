//! What each message from a client does.

use super::{Session, SessionServices, parse};
use crate::protocol::{Refusal, RoomCode, ToClient, ToServer};
use crate::room::{Entry, Request, Room, Socket, Visitor};

impl<R> Session<R> {
    /// The error is the message to send back.
    pub(super) async fn handle_text(
        &mut self,
        text: &str,
        server: &mut impl SessionServices<Room = R>,
    ) -> Result<(), ToClient> {
        let message = parse::message(text, self.visitor.is_none())?;
        match (message, &self.visitor) {
            (ToServer::Hello { secret, features, name, .. }, None) => {
                self.visitor = Some(Visitor::new(server.player_id(secret), name, features));
            }
            (_, None) => return Err(Refusal::OutOfPlace.into()),
            (ToServer::Ping, _) => server.socket().send(ToClient::Pong),
            (ToServer::Aim { turn, flick }, _) => {
                let room = self.room.as_ref().filter(|_| self.aims.allows(server.now()));
                let (_, room) = room.ok_or(Refusal::AimIgnored)?;
                server.share_aim(room, turn, flick).await?;
            }
            // The rest are rare and their futures large, so each is boxed, and no socket holds room for it.
            (message, Some(visitor)) => {
                Box::pin(self.handle_message(visitor.clone(), message, server)).await?;
            }
        }
        Ok(())
    }

    /// Any message that the session has no part in goes to its room.
    async fn handle_message(
        &mut self,
        mut visitor: Visitor,
        message: ToServer,
        server: &mut impl SessionServices<Room = R>,
    ) -> Result<(), Refusal> {
        match message {
            ToServer::Hello { .. } => Err(Refusal::OutOfPlace),
            ToServer::Profile { name } => {
                self.use_profiles(server)?;
                visitor.name = name.unwrap_or(visitor.name);
                self.show_profile(visitor, server).await
            }
            ToServer::Forget => {
                self.use_profiles(server)?;
                self.give_up_waiting(&visitor, server).await;
                server.forget(visitor.id).await?;
                self.show_profile(Visitor::new(visitor.id, None, visitor.features), server).await
            }
            ToServer::Queue => self.start_waiting(&visitor, server).await,
            ToServer::Leave | ToServer::Away if self.wait.is_some() => {
                self.give_up_waiting(&visitor, server).await;
                Ok(())
            }
            ToServer::Create(setup) => {
                let room = Room::new(setup.with_seed(server.seed()), &visitor);
                self.create(&visitor, room, server).await
            }
            ToServer::CreateParty(setup) => {
                self.create(&visitor, Room::for_party(setup, &visitor), server).await
            }
            ToServer::Join { code, resume } => {
                let entry = if resume { Entry::Resume } else { Entry::Join };
                self.join(&visitor, code, entry, server).await
            }
            ToServer::Watch { code } => self.join(&visitor, code, Entry::Watch, server).await,
            ToServer::Leave => {
                self.tell_room(message, server).await?;
                self.room = None;
                Ok(())
            }
            ToServer::Away | ToServer::Back => {
                self.is_hidden = message == ToServer::Away;
                self.report_presence(server).await
            }
            ToServer::React { .. } if !self.reactions.allows(server.now()) => Err(Refusal::TooFast),
            ToServer::React { reaction } => {
                self.ask(Request::React(server.socket(), reaction), server).await
            }
            ToServer::ChangeSetup(setup) => {
                self.tell_room(ToServer::ChangeSetup(setup.with_seed(server.seed())), server).await
            }
            message => self.tell_room(message, server).await,
        }
    }

    pub(super) async fn tell_room(
        &self,
        message: ToServer,
        server: &mut impl SessionServices<Room = R>,
    ) -> Result<(), Refusal> {
        self.ask(Request::Message(server.socket(), message), server).await
    }

    /// Takes the visitor's name for the session and its room, and sends the client its profile.
    async fn show_profile(
        &mut self,
        visitor: Visitor,
        server: &mut impl SessionServices<Room = R>,
    ) -> Result<(), Refusal> {
        let (player, name) = (visitor.id, visitor.name.clone());
        if self.room.is_some() {
            self.tell_room(ToServer::Profile { name: Some(name.clone()) }, server).await?;
        }
        self.visitor = Some(visitor);
        let (profile, now) = server.profile(player).await?;
        let (rating, wait_ms) = (profile.aged(now).rating.into(), profile.wait_left(now));
        server.socket().send(ToClient::Profile { name, rating, wait_ms });
        Ok(())
    }

    async fn create(
        &mut self,
        visitor: &Visitor,
        room: Room,
        server: &mut impl SessionServices<Room = R>,
    ) -> Result<(), Refusal> {
        if self.room.is_some() || self.wait.is_some() {
            return Err(Refusal::OutOfPlace);
        }
        if !room.is_playable_with(visitor.features) {
            return Err(Refusal::UpdateNeeded);
        }
        let (code, room) = server.create_room(room).await?;
        self.enter(visitor, code, room, Entry::Resume, server).await
    }

    /// An address that has guessed too often may still return to its own seats, since a whole
    /// classroom can share one address.
    async fn join(
        &mut self,
        visitor: &Visitor,
        code: RoomCode,
        entry: Entry,
        server: &mut impl SessionServices<Room = R>,
    ) -> Result<(), Refusal> {
        if self.wait.is_some() || self.room.as_ref().is_some_and(|(entered, _)| *entered != code) {
            return Err(Refusal::OutOfPlace);
        }
        // Counted first, or many guesses at once would all be looked up before any had failed.
        let guess = server.count_guess();
        let room = server.open_room(&code).await;
        if guess.is_ok() && !matches!(room, Err(Refusal::NoSuchRoom)) {
            server.excuse_guess();
        }
        let entry = if guess.is_ok() { entry } else { Entry::Resume };
        let joined = match room {
            Ok(room) => self.enter(visitor, code, room, entry, server).await,
            Err(refusal) => Err(refusal),
        };
        joined.map_err(|refusal| guess.err().unwrap_or(refusal))
    }

    /// The socket has a share of its own, so that it cannot use up its whole address's.
    pub(super) fn use_profiles(
        &mut self,
        server: &mut impl SessionServices<Room = R>,
    ) -> Result<(), Refusal> {
        if self.profile_uses.allows(server.now()) {
            server.may_use_profiles()
        } else {
            Err(Refusal::TooFast)
        }
    }

    pub(super) async fn enter(
        &mut self,
        visitor: &Visitor,
        code: RoomCode,
        room: R,
        entry: Entry,
        server: &mut impl SessionServices<Room = R>,
    ) -> Result<(), Refusal> {
        server.ask(&room, Request::Enter(visitor.clone(), server.socket(), entry)).await?;
        self.room = Some((code, room));
        self.is_hidden = false;
        Ok(())
    }
}
