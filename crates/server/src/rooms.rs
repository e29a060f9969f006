//! Making and opening rooms. A stored room is opened when someone asks for it, or when
//! it is due to be looked at.

use std::collections::hash_map::Entry;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use alkkagi_online::protocol::{Invite, Refusal, RoomCode};
use alkkagi_online::queue::Waiter;
use alkkagi_online::room::{OpenRoom, PlayerId, Request, Room};

use crate::addresses::{Address, Permit};
use crate::lock::lock;
use crate::mailbox::RoomMailbox;
use crate::room_task::RoomTask;
use crate::server::Settings;
use crate::store::{Change, Stored};
use crate::{Error, Server};

pub async fn open(server: &Arc<Server>, code: &RoomCode) -> Result<RoomMailbox, Refusal> {
    if let Some(mailbox) = server.rooms.find(code) {
        return Ok(mailbox);
    }
    let room = server.store.load(code).await?.ok_or(Refusal::NoSuchRoom)?;
    Ok(start(server, code.clone(), room, None))
}

pub async fn create(
    server: &Arc<Server>,
    room: Room,
    address: Address,
) -> Result<RoomMailbox, Refusal> {
    let (permit, room) = (server.addresses.make_room(address)?, room.made_on(server.id));
    let Settings { nearby_host, origin, .. } = &server.settings;
    let room = if nearby_host.is_some() { room.hosted_at(origin) } else { room };
    loop {
        if nearby_host.is_some_and(|host| !room.is_hosted_by(host) || server.rooms.count() > 0) {
            return Err(Refusal::TooManyRooms);
        }
        if let Some(code) = store_new(server, &room, &[]).await? {
            return Ok(start(server, code, room, Some(permit)));
        }
    }
}

/// Makes a rated room for the pair, unless one of them has stopped waiting.
pub async fn create_rated(server: &Arc<Server>, pair: [Waiter; 2]) -> Result<(), Refusal> {
    let room = Room::rated(pair.map(Waiter::id_and_profile), seed(), server.store.clock.now());
    if let Some(code) = store_new(server, &room, &pair).await? {
        start(server, code, room, None);
    }
    Ok(())
}

/// Takes the player's name and rating out of every room.
pub async fn forget_player(server: &Arc<Server>, player: PlayerId) -> Result<(), Refusal> {
    for code in server.store.backend.rooms_knowing(player).await? {
        match async { open(server, &code).await?.ask(Request::Forget(player)).await }.await {
            Ok(()) | Err(Refusal::NoSuchRoom) => {}
            Err(refusal) => return Err(refusal),
        }
    }
    server.store.backend.forget_in_copies(player).await
}

/// `None` if the code that it drew is taken, or one of the `waiters` no longer waits.
async fn store_new(
    server: &Server,
    room: &Room,
    waiters: &[Waiter],
) -> Result<Option<RoomCode>, Refusal> {
    let random = getrandom::u64().expect("the system has a source of entropy");
    let is_crowded = server.rooms.count() >= server.settings.limits.long_codes_after;
    let code = RoomCode::from_random(random, is_crowded);
    let change = Change::new(&code, None, Some(room)).seating(waiters);
    if server.rooms.find(&code).is_some() || !server.store.swap(change).await? {
        return Ok(None);
    }
    let setup = room.setup();
    tracing::info!(room = %code, rules = %setup.rule_set(), players = setup.seating().players(), "room created");
    server.rooms.stored.fetch_add(1, Ordering::Relaxed);
    Ok(Some(code))
}

/// A random seed for a room's scattered stones and tiebreak.
pub fn seed() -> u32 {
    getrandom::u32().expect("the system has a source of entropy")
}

/// Opens each room once in a while, so that those of a dead server end too.
pub async fn sweep(server: &Arc<Server>) -> Result<(), Error> {
    let count = server.store.backend.count(server.settings.limits.long_codes_after).await?;
    server.rooms.stored.store(count, Ordering::Relaxed);
    for code in server.store.claim_due().await? {
        if server.rooms.find(&code).is_some() {
            continue;
        }
        match server.store.backend.read(&code).await {
            Ok(Stored::Room(room)) => _ = start(server, code, *room, None),
            Ok(Stored::Unreadable(seq)) => {
                _ = tokio::spawn(remove_unreadable(server.clone(), code, seq))
            }
            Ok(Stored::Nothing) | Err(_) => {}
        }
    }
    Ok(())
}

/// Removes an unreadable room, but only if it stays unchanged for a while: it may be in play on a
/// newer release.
async fn remove_unreadable(server: Arc<Server>, code: RoomCode, seq: i64) {
    tokio::time::sleep(server.settings.limits.room_linger).await;
    let removal = Change { old_seq: Some(seq), ..Change::new(&code, None, None) };
    if matches!(server.store.backend.read(&code).await, Ok(Stored::Unreadable(_)))
        && server.store.swap(removal).await == Ok(true)
    {
        tracing::warn!(room = %code, "an unreadable room was removed");
    }
}

fn start(server: &Arc<Server>, code: RoomCode, room: Room, permit: Option<Permit>) -> RoomMailbox {
    let outages = server.store.clock.read().outages_behind(&room);
    let invite = Invite { server: server.settings.origin.clone(), code: code.clone() };
    let open_room = OpenRoom::new(server.id, invite, room, server.settings.limits.linger());
    let (mailbox, inbox) = RoomMailbox::new(code.clone(), open_room);
    match lock(&server.rooms.open).entry(code.clone()) {
        Entry::Occupied(opened_meanwhile) => return opened_meanwhile.get().clone(),
        Entry::Vacant(entry) => entry.insert(mailbox.clone()),
    };
    server.metrics.rooms.inc();
    let mut task = RoomTask::new(server.clone(), code, permit, outages);
    let (own, open_rooms) = (mailbox.clone(), server.metrics.rooms.clone());
    tokio::spawn(async move {
        task.run(&own, inbox).await;
        drop(task);
        open_rooms.dec();
    });
    mailbox
}
