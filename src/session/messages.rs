//! What each message from a client does.

use super::{Session, SessionServices, parse};
use crate::protocol::{Features, Refusal, RoomCode, ToClient, ToServer};
use crate::room::{Command, PlayerId, Request, Socket};

const RESUME: Command = Command::Join { resume: true };

impl<R> Session<R> {
    /// The error is the message to send back.
    pub(super) async fn read(
        &mut self,
        text: &str,
        server: &mut impl SessionServices<Room = R>,
    ) -> Result<(), ToClient> {
        if self.player.is_none() && parse::is_from_another_version(text) {
            return Err(Refusal::UpdateNeeded.into());
        }
        match (parse::message(text)?, self.player) {
            (ToServer::Hello { secret, .. }, None) => {
                self.features = parse::features(text)?;
                self.player = Some(server.player_id(secret));
            }
            (_, None) => return Err(Refusal::OutOfPlace.into()),
            (message, Some(player)) => self.obey(player, message, server).await?,
        }
        Ok(())
    }

    async fn obey(
        &mut self,
        player: PlayerId,
        message: ToServer,
        server: &mut impl SessionServices<Room = R>,
    ) -> Result<(), Refusal> {
        match Command::try_from(message) {
            Ok(command) => {
                let is_leaving = command == Command::Leave;
                self.ask(Request::Do(player, server.socket(), command), server).await?;
                self.room.take_if(|_| is_leaving);
            }
            Err(ToServer::Ping) => server.socket().send(ToClient::Pong),
            Err(ToServer::Create(setup)) if self.room.is_none() => {
                self.check_features(Features::needed_for(setup))?;
                let setup = setup.with_seed(server.seed());
                let (code, room) = server.create_room(setup, player).await?;
                self.enter(player, code, room, RESUME, server).await?;
            }
            Err(ToServer::Join { code, resume }) => {
                self.join(player, code, Command::Join { resume }, server).await?
            }
            Err(ToServer::Watch { code }) => {
                self.join(player, code, Command::Watch, server).await?
            }
            Err(ToServer::React { reaction }) => {
                if !self.reactions.allows(server.now()) {
                    return Err(Refusal::TooFast);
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
            Err(_) => return Err(Refusal::OutOfPlace),
        }
        Ok(())
    }

    /// An address that has guessed too often may still return to its own seats, since a whole
    /// classroom can share one address.
    async fn join(
        &mut self,
        player: PlayerId,
        code: RoomCode,
        command: Command,
        server: &mut impl SessionServices<Room = R>,
    ) -> Result<(), Refusal> {
        if self.room.as_ref().is_some_and(|(entered, _)| *entered != code) {
            return Err(Refusal::OutOfPlace);
        }
        let may_guess = server.may_guess();
        let command = if may_guess.is_ok() { command } else { RESUME };
        let joined = match server.open_room(&code).await {
            Ok(room) => self.enter(player, code, room, command, server).await,
            Err(refusal) => Err(refusal),
        };
        joined.map_err(|refusal| match (may_guess, refusal) {
            (Err(barred), _) => barred,
            (Ok(()), Refusal::NoSuchRoom) => server.wrong_guess(),
            (Ok(()), refusal) => refusal,
        })
    }

    fn check_features(&self, needed: Features) -> Result<(), Refusal> {
        self.features.cover(needed).then_some(()).ok_or(Refusal::UpdateNeeded)
    }

    async fn enter(
        &mut self,
        player: PlayerId,
        code: RoomCode,
        room: R,
        command: Command,
        server: &mut impl SessionServices<Room = R>,
    ) -> Result<(), Refusal> {
        self.check_features(server.features_needed(&room))?;
        server.ask(&room, Request::Do(player, server.socket(), command)).await?;
        (self.room, self.is_hidden) = (Some((code, room)), false);
        Ok(())
    }
}
