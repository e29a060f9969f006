//! A player's socket. Both servers are sent the same JSON: Colyseus has it behind two bytes of its own.

use std::net::SocketAddr;
use std::sync::Mutex;

use alkkagi_online::protocol::{self, Features, Phase, RoomView, Secret, ToClient, ToServer};
use alkkagi_rules::game::{Series, Setup};
use futures_util::{SinkExt, StreamExt};
use rustls::RootCertStore;
use rustls::pki_types::{CertificateDer, pem::PemObject};
use serde_json::Value;
use tokio::net::TcpStream;
use tokio_rustls::{TlsConnector, client::TlsStream};
use tokio_tungstenite::WebSocketStream;
use tokio_util::either::Either;
use tungstenite::Message;
use tungstenite::protocol::WebSocketConfig;

use crate::Error;
use crate::subject::Kind;

/// The first byte of a Colyseus frame, and then the second byte, which says whom the relay sends it
/// to.
const JOINED: u8 = 10;
const BYTES: u8 = 17;
const PING: u8 = 18;
const TO_THE_OTHER: u8 = 0;
const TO_BOTH: u8 = 1;

/// For the run that has TLS.
static CONNECTOR: Mutex<Option<TlsConnector>> = Mutex::new(None);

/// `root` is a certificate in PEM.
pub fn trust(root: &[u8]) -> Result<(), Error> {
    let mut roots = RootCertStore::empty();
    roots.add(CertificateDer::from_pem_slice(root)?)?;
    *CONNECTOR.lock().unwrap() = Some(alkkagi_server::tls::client_config(roots)?.into());
    Ok(())
}

pub struct Connection {
    socket: WebSocketStream<Either<TcpStream, Box<TlsStream<TcpStream>>>>,
    last_heard: Heard,
}

enum Heard {
    Refereed(Option<Box<RoomView>>),
    /// The game's number and the turns played, as of the last flick that was relayed.
    Relayed(u32, usize),
}

impl Connection {
    /// Connects a host and a guest to one new room.
    pub async fn pair(
        kind: Kind,
        [server, guests_server]: [SocketAddr; 2],
        setup: Setup,
        number: u64,
    ) -> Result<[Self; 2], Error> {
        if kind == Kind::Colyseus {
            let (host, room) = Self::relayed(server, "create/relay".into()).await?;
            return Ok([host, Self::relayed(server, format!("joinById/{room}")).await?.0]);
        }
        let mut maker =
            Self::refereed(kind, server, "ws", 2 * number, ToServer::Create(setup)).await?;
        maker.hear().await?;
        let Heard::Refereed(Some(room)) = maker.last_heard else {
            return Err("no room was made".into());
        };
        drop(maker.socket);
        // As in the app, the host moves to a socket that names the room.
        let path = format!("ws?room={}", room.code);
        let join = |resume| ToServer::Join { code: room.code.clone(), resume };
        let mut host = Self::refereed(kind, server, &path, 2 * number, join(true)).await?;
        host.hear().await?;
        Ok([host, Self::refereed(kind, guests_server, &path, 2 * number + 1, join(false)).await?])
    }

    pub async fn send(&mut self, message: ToServer) -> Result<(), Error> {
        let json = serde_json::to_string(&message)?;
        let frame = match (&self.last_heard, message) {
            (Heard::Refereed(_), _) => Message::text(json),
            (_, ToServer::Ping) => Message::binary(vec![PING]),
            (_, ToServer::Aim { .. }) => {
                Message::binary([&[BYTES, TO_THE_OTHER], json.as_bytes()].concat())
            }
            _ => Message::binary([&[BYTES, TO_BOTH], json.as_bytes()].concat()),
        };
        Ok(self.socket.send(frame).await?)
    }

    /// Takes one message. It may be cancelled without losing any.
    pub async fn hear(&mut self) -> Result<(), Error> {
        let frame = self.socket.next().await.ok_or("the socket has closed")??.into_data();
        match (&mut self.last_heard, &frame[..]) {
            (Heard::Refereed(latest), json) => match serde_json::from_slice(json)? {
                ToClient::Room(room) => *latest = Some(room),
                ToClient::Error { message, .. } => return Err(message.into()),
                _ => {}
            },
            (_, [BYTES, TO_BOTH, json @ ..]) => {
                if let ToServer::Flick { game, turn, .. } = serde_json::from_slice(json)? {
                    self.last_heard = Heard::Relayed(game, turn + 1);
                }
            }
            (_, [JOINED | BYTES | PING, ..]) => {}
            (_, other) => return Err(String::from_utf8_lossy(other).into()),
        }
        Ok(())
    }

    /// Whether this player has heard of the series' latest turn. Our server's stones must also
    /// equal the ones worked out here.
    pub fn is_up_to_date(&self, series: &Series) -> bool {
        let moment = (series.number(), series.game.turns_played());
        match &self.last_heard {
            Heard::Relayed(game, turn) => moment.1 == 0 || (*game, *turn) == moment,
            Heard::Refereed(room) => room.as_ref().is_some_and(|room| {
                matches!(room.phase, Phase::Playing | Phase::Over)
                    && (room.game, room.turn) == moment
                    && room.position == *series.game.position()
            }),
        }
    }

    async fn refereed(
        kind: Kind,
        server: SocketAddr,
        path: &str,
        player: u64,
        request: ToServer,
    ) -> Result<Self, Error> {
        let mut connection = Self::open(kind, server, path, Heard::Refereed(None)).await?;
        let secret = Secret(u128::from(player).to_le_bytes());
        connection
            .send(ToServer::Hello {
                protocol: protocol::VERSION,
                secret,
                features: Features::all(),
                name: None,
            })
            .await?;
        connection.send(request).await?;
        Ok(connection)
    }

    /// Reserves a seat on Colyseus and connects to it. Returns the room's id too.
    async fn relayed(server: SocketAddr, request: String) -> Result<(Self, String), Error> {
        let reserve = move || {
            let post = ureq::post(format!("http://{server}/matchmake/{request}"))
                .config()
                .proxy(None)
                .build();
            post.content_type("application/json").send("{}")?.body_mut().read_to_string()
        };
        let seat: Value = serde_json::from_str(&tokio::task::spawn_blocking(reserve).await??)?;
        let field = |name| seat[name].as_str().ok_or_else(|| seat.to_string());
        let path = format!(
            "{}/{}?sessionId={}",
            field("processId")?,
            field("roomId")?,
            field("sessionId")?
        );
        let mut connection =
            Self::open(Kind::Colyseus, server, &path, Heard::Relayed(0, 0)).await?;
        connection.hear().await?;
        connection.socket.send(Message::binary(vec![JOINED])).await?;
        Ok((connection, field("roomId")?.into()))
    }

    async fn open(
        kind: Kind,
        server: SocketAddr,
        path: &str,
        last_heard: Heard,
    ) -> Result<Self, Error> {
        let stream = TcpStream::connect(server).await?;
        stream.set_nodelay(true)?;
        let connector = CONNECTOR.lock().unwrap().clone().filter(|_| kind == Kind::Tls);
        let stream = match connector {
            Some(tls) => Either::Right(tls.connect("localhost".try_into()?, stream).await?.into()),
            None => Either::Left(stream),
        };
        let small = WebSocketConfig::default().read_buffer_size(2048);
        let url = format!("ws://{server}/{path}");
        let (socket, _) =
            tokio_tungstenite::client_async_with_config(url, stream, Some(small)).await?;
        Ok(Self { socket, last_heard })
    }
}
