//! What each message from a client does.

use super::parse::{self, Message};
use super::{Session, SessionServices};
use crate::protocol::{
    Denial, Envelope, Notice, PeopleRequest, Refusal, RoomCode, ToClient, ToServer,
};
use crate::room::{Command, Errand, Request, Room, Socket, Visitor};

pub(super) const RESUME: Command = Command::Join { resume: true };

impl<R> Session<R> {
    /// The error is the message to send back.
    pub(super) async fn read(
        &mut self,
        text: &str,
        server: &mut impl SessionServices<Room = R>,
    ) -> Result<(), Envelope<ToClient>> {
        if self.visitor.is_none() && parse::is_from_another_version(text) {
            return Err(Denial::from(Refusal::UpdateNeeded).into());
        }
        match (parse::message(text)?, self.visitor.clone()) {
            (Message::First(ToServer::Hello { secret, .. }), None) => {
                let (name, features) = parse::greeting(text)?;
                self.visitor = Some(Visitor::new(server.player_id(secret), name, features));
            }
            (_, None) => return Err(Denial::from(Refusal::OutOfPlace).into()),
            (Message::First(message), Some(visitor)) => {
                self.obey(&visitor, message, server).await?
            }
            (Message::People(request), Some(visitor)) => {
                self.grant(visitor, request, server).await?
            }
        }
        Ok(())
    }

    async fn obey(
        &mut self,
        visitor: &Visitor,
        message: ToServer,
        server: &mut impl SessionServices<Room = R>,
    ) -> Result<(), Denial> {
        match Command::try_from(message) {
            Ok(Command::Leave) | Err(ToServer::Away) if self.wait.is_some() => {
                self.give_up_waiting(visitor, server).await
            }
            Ok(command) => {
                let is_leaving = command == Command::Leave;
                self.ask(Request::Do(visitor.id, server.socket(), command), server).await?;
                self.room.take_if(|_| is_leaving);
            }
            Err(ToServer::Ping) => server.socket().send(ToClient::Pong),
            Err(ToServer::Create(setup)) => {
                let room = Room::new(setup.with_seed(server.seed()), visitor.id);
                self.create(visitor, room, server).await?
            }
            Err(ToServer::Join { code, resume }) => {
                self.join(visitor, code, Command::Join { resume }, server).await?
            }
            Err(ToServer::Watch { code }) => {
                self.join(visitor, code, Command::Watch, server).await?
            }
            Err(ToServer::React { reaction }) => {
                if !self.reactions.allows(server.now()) {
                    return Err(Refusal::TooFast.into());
                }
                self.ask(Request::React(server.socket(), reaction), server).await?;
            }
            Err(ToServer::Aim { turn, flick }) => {
                let room = self.room.as_ref().filter(|_| self.aims.allows(server.now()));
                let (_, room) = room.ok_or(Refusal::AimIgnored)?;
                server.share_aim(room, turn, flick).await?;
            }
            Err(message @ (ToServer::Away | ToServer::Back)) => {
                self.is_hidden = message == ToServer::Away;
                self.report_presence(server).await?;
            }
            Err(_) => return Err(Refusal::OutOfPlace.into()),
        }
        Ok(())
    }

    async fn grant(
        &mut self,
        mut visitor: Visitor,
        request: PeopleRequest,
        server: &mut impl SessionServices<Room = R>,
    ) -> Result<(), Denial> {
        match request {
            PeopleRequest::Queue => self.start_waiting(&visitor, server),
            PeopleRequest::CreateParty(setup) => {
                self.create(&visitor, Room::for_party(setup, visitor.id), server).await
            }
            PeopleRequest::Profile { name } => {
                server.may_use_profiles()?;
                visitor.name = name.unwrap_or(visitor.name);
                self.show_profile(visitor, server).await
            }
            PeopleRequest::Forget => {
                server.may_use_profiles()?;
                self.give_up_waiting(&visitor, server).await;
                server.forget(visitor.id).await?;
                self.show_profile(Visitor::new(visitor.id, None, visitor.features), server).await
            }
            PeopleRequest::ChangeSetup(setup) => {
                let request = PeopleRequest::ChangeSetup(setup.with_seed(server.seed()));
                self.ask(Errand::Arrange(server.socket(), request), server).await
            }
            request => self.ask(Errand::Arrange(server.socket(), request), server).await,
        }
    }

    /// The session goes by the visitor's name from here on, in its room too.
    async fn show_profile(
        &mut self,
        visitor: Visitor,
        server: &mut impl SessionServices<Room = R>,
    ) -> Result<(), Denial> {
        let (player, name) = (visitor.id, visitor.name.clone());
        if self.room.is_some() {
            let rename = PeopleRequest::Profile { name: Some(name.clone()) };
            self.ask(Errand::Arrange(server.socket(), rename), server).await?;
        }
        self.visitor = Some(visitor);
        let rating = server.rating(player).await?.unwrap_or_default().into();
        server.socket().notify(Notice::Profile { name, rating });
        Ok(())
    }

    async fn create(
        &mut self,
        visitor: &Visitor,
        room: Room,
        server: &mut impl SessionServices<Room = R>,
    ) -> Result<(), Denial> {
        if self.room.is_some() || self.wait.is_some() {
            return Err(Refusal::OutOfPlace.into());
        }
        if !room.suits(visitor.features) {
            return Err(Refusal::UpdateNeeded.into());
        }
        let (code, room) = server.create_room(room.with_name_of(visitor)).await?;
        self.enter(visitor, code, room, RESUME, server).await
    }

    /// An address that has guessed too often may still return to its own seats, since a whole
    /// classroom can share one address.
    async fn join(
        &mut self,
        visitor: &Visitor,
        code: RoomCode,
        command: Command,
        server: &mut impl SessionServices<Room = R>,
    ) -> Result<(), Denial> {
        if self.wait.is_some() || self.room.as_ref().is_some_and(|(entered, _)| *entered != code) {
            return Err(Refusal::OutOfPlace.into());
        }
        let may_guess = server.may_guess();
        let command = if may_guess.is_ok() { command } else { RESUME };
        let joined = match server.open_room(&code).await {
            Ok(room) => self.enter(visitor, code, room, command, server).await,
            Err(refusal) => Err(refusal.into()),
        };
        joined.map_err(|denial| match (may_guess, denial.refusal) {
            (Err(barred), _) => barred.into(),
            (Ok(()), Refusal::NoSuchRoom) => server.wrong_guess().into(),
            (Ok(()), _) => denial,
        })
    }

    pub(super) async fn enter(
        &mut self,
        visitor: &Visitor,
        code: RoomCode,
        room: R,
        command: Command,
        server: &mut impl SessionServices<Room = R>,
    ) -> Result<(), Denial> {
        server.ask(&room, Errand::Arrive(visitor.clone(), server.socket(), command)).await?;
        (self.room, self.is_hidden) = (Some((code, room)), false);
        Ok(())
    }
}
