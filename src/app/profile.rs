//! What the app keeps for its player: settings, stars, past games and seats, with their saving.

use alkkagi_online::protocol::{Alias, Friend, Name, Origin, Secret, Transfer};
use alkkagi_rules::bot::Rank;
use alkkagi_rules::daily::{Date, Day};

use super::drills::{DRILLS, Drill};
use super::route::Route;
use super::save_trouble::SaveTrouble;
use super::saves::{
    Format, GAMES_KEPT, LinkGames, Progress, Saves, Servers, Stars, routes_from_flags,
};
use super::settings::Settings;
use super::table::{DrillTable, KnownGame, LocalGame, PastGame};
use crate::platform::Platform;

#[derive(Default)]
pub struct Profile {
    pub settings: Settings,
    pub servers: Servers,
    pub progress: Progress,
    pub links: LinkGames,
    /// `None` on a system with no calendar.
    pub today: Option<Date>,
    /// Seconds until `today` changes, where the system can wake the app for that.
    pub midnight_in: Option<f64>,
    /// What the player has yet to be told about their saves.
    pub troubles: Vec<SaveTrouble>,
    /// The system has been asked for a nickname, and has yet to answer.
    pub is_editing_nickname: bool,
    /// Newest first.
    history: Vec<PastGame>,
    stars: Stars,
    default_server: Option<Origin>,
    /// Where the web client came from, which may be no server, or a friend's device.
    own_origin: Option<Origin>,
    saves: Saves,
}

/// The games on this device, as they are saved.
pub struct SavedGames {
    pub local: Option<LocalGame>,
    pub retry: Option<LocalGame>,
}

impl Profile {
    /// An empty profile. [`Profile::load`] fills it.
    pub fn new(platform: &dyn Platform) -> Self {
        Self {
            today: platform.today(),
            default_server: default_server(platform),
            own_origin: platform.own_site().and_then(|site| site.parse().ok()),
            ..Self::default()
        }
    }

    /// Loads whatever an earlier run or another tab has saved since the last load. Returns those
    /// of the saved games that have changed.
    pub fn load(&mut self, platform: &mut dyn Platform) -> SavedGames {
        let (saves, troubles) = (&mut self.saves, &mut self.troubles);
        saves.settings.load_into(&mut self.settings, platform, troubles);
        saves.servers.load_into(&mut self.servers, platform, troubles);
        saves.stars.load_into(&mut self.stars, platform, troubles);
        saves.history.load_into(&mut self.history, platform, troubles);
        saves.progress.load_into(&mut self.progress, platform, troubles);
        saves.links.load_into(&mut self.links, platform, troubles);
        SavedGames {
            local: saves.game.load(platform, troubles),
            retry: saves.retry.load(platform, troubles).flatten(),
        }
    }

    /// The screens that were open. The player is not told if they cannot be read: nothing is lost.
    pub fn load_routes(&mut self, platform: &mut dyn Platform) -> Option<Vec<Route>> {
        let stored = self.saves.route.load(platform, &mut Vec::new());
        stored.or_else(|| Some(routes_from_flags(platform)).filter(|routes| !routes.is_empty()))
    }

    /// Stores whatever has changed.
    pub fn save(&mut self, games: SavedGames, mut routes: Vec<Route>, platform: &mut dyn Platform) {
        let SavedGames { local, mut retry } = games;
        let (saves, troubles) = (&mut self.saves, &mut self.troubles);
        let kept = [
            // First, since the others' newest forms have lost the flags that it is made from.
            saves.route.keep(&mut routes, platform, &mut Vec::new()),
            saves.settings.keep(&mut self.settings, platform, troubles),
            saves.servers.keep(&mut self.servers, platform, troubles),
            saves.stars.keep(&mut self.stars, platform, troubles),
            saves.history.keep(&mut self.history, platform, troubles),
            saves.progress.keep(&mut self.progress, platform, troubles),
            saves.links.keep(&mut self.links, platform, troubles),
            saves.retry.keep(&mut retry, platform, troubles),
            local.map_or(Ok(()), |mut game| saves.game.keep(&mut game, platform, troubles)),
        ];
        troubles.extend(saves.trouble(&kept));
    }

    /// How far the guide has got, for a player who has yet to finish it, skip it or outgrow it.
    pub fn guide_step(&self) -> Option<usize> {
        self.settings
            .guide_step
            .filter(|_| self.history.is_empty() && self.progress.ranks_beaten == 0)
    }

    /// Whether a write has failed, and must be tried again.
    pub fn has_unsaved(&self) -> bool {
        self.saves.is_behind
    }

    /// The chosen set, unless the progress that won it is gone.
    pub fn stone_set(&self) -> Option<Rank> {
        self.settings.stone_set.filter(|set| set.number() <= self.progress.ranks_beaten)
    }

    pub fn has_progress(&self) -> bool {
        let has_solved_a_day = self.progress.days.values().any(|day| day.solved_on.is_some());
        self.progress.ranks_beaten > 0 || !self.stars.is_empty() || has_solved_a_day
    }

    /// What another device needs to go on from here. It has no secrets.
    pub fn transfer(&self) -> Transfer {
        // A day that was played while the clock was wrong would have the whole link refused.
        let has_happened = |date, day: Day| self.today.is_none_or(|it| day.has_happened(date, it));
        let days = self.progress.days.iter().filter(|(date, day)| has_happened(**date, **day));
        self.links.add_to(Transfer {
            ranks_beaten: self.progress.ranks_beaten.min(Rank::COUNT) as u8,
            marks: self.progress.marks.clone(),
            stone_set: self.stone_set(),
            best_run: self.progress.best_run.try_into().unwrap_or(u16::MAX),
            name: self.settings.name.clone(),
            stars: self
                .stars
                .iter()
                .map(|(drill, stars)| (drill.clone(), *stars.min(&3)))
                .collect(),
            days: days.map(|(date, day)| (*date, *day)).collect(),
            ..Transfer::default()
        })
    }

    /// Keeps the better of each thing. Secrets are left out. Returns the other phone's name, if the
    /// player must choose between it and this one's.
    pub fn bring_over(&mut self, transfer: Transfer) -> Option<Name> {
        self.links.take_from(&transfer);
        let Transfer { ranks_beaten, marks, stone_set, best_run, name, stars, days, .. } = transfer;
        let (ranks_beaten, best_run) = (ranks_beaten.into(), best_run.into());
        let theirs = Progress { days, ranks_beaten, marks, best_run, ..Progress::default() };
        self.progress.take_in(None, theirs);
        self.stars.take_in(None, stars);
        self.settings.stone_set = self.stone_set().or(stone_set);
        let name = name.filter(|name| Some(name) != self.settings.name.as_ref())?;
        let reads_same = name.nickname.is_some()
            && self.settings.name.as_ref().is_some_and(|it| it.nickname == name.nickname);
        if self.is_name_in_use() && !reads_same {
            return Some(name);
        }
        self.settings.name = Some(name);
        None
    }

    /// Newest first.
    pub fn history(&self) -> &[PastGame] {
        &self.history
    }

    /// A room reports its finished game again after each reconnection, and it is filed once.
    /// Returns whether the game has beaten a rank for the first time.
    pub fn file_game(&mut self, game: PastGame) -> bool {
        let beaten = game.rank_beaten().map_or(0, Rank::number);
        let is_promotion = beaten > self.progress.ranks_beaten;
        self.progress.ranks_beaten = self.progress.ranks_beaten.max(beaten);
        self.progress.marks.extend(game.marks_earned());
        if self.history.iter().all(|past| past.replay != game.replay) {
            self.history.insert(0, PastGame { date: self.today, ..game });
            self.history.truncate(GAMES_KEPT);
        }
        is_promotion
    }

    /// The player, as a game by link names them.
    pub fn as_friend(&mut self, platform: &mut dyn Platform) -> Friend {
        // Someone who began in a chat's browser, and has said here who they are, stays that person.
        if let Some(seat) =
            self.links.latest_seat().filter(|_| self.links.own_id.is_none()).cloned()
        {
            self.links.own_id = Some(seat.id);
            if !self.has_nickname() {
                self.settings.name = Some(seat.name);
            }
        }
        let random = || u128::from_le_bytes(platform.entropy()) as u32;
        let id = *self.links.own_id.get_or_insert_with(random);
        Friend { id, name: self.name(platform).clone() }
    }

    /// A result can change, when a resignation has crossed it. The history then has only the new one.
    pub fn keep_link_game(&mut self, game: KnownGame) {
        let result = |game: &KnownGame| {
            (game.is_over() && game.you.is_some()).then(|| PastGame::by_link(&game.link, game.you))
        };
        let (old, new) = (self.links.get(game.link.id).and_then(result), result(&game));
        self.links.keep(game);
        let told =
            |past: &Option<PastGame>| past.as_ref().map(|it| (it.replay.clone(), it.players));
        if told(&old) != told(&new) {
            self.history.retain(|past| old.as_ref().is_none_or(|old| old.replay != past.replay));
            if let Some(game) = new {
                self.file_game(game);
            }
        }
    }

    fn has_nickname(&self) -> bool {
        self.settings.name.as_ref().is_some_and(|own| own.nickname.is_some())
    }

    /// Whether the player chose their name, or others have met them under it.
    fn is_name_in_use(&self) -> bool {
        self.has_nickname()
            || self.links.latest_seat().is_some()
            || !self.servers.secrets.is_empty()
    }

    /// The stars earned in each drill, in order.
    pub fn stars(&self) -> impl Iterator<Item = usize> {
        let earned = |drill: &Drill| self.stars.get(&drill.id).copied().unwrap_or(0);
        DRILLS.iter().map(move |drill| usize::from(earned(drill)).min(3))
    }

    /// Notes a try at a drill, or help with it. Returns whether this is the player's first go at it.
    pub fn note_drill(&mut self, table: &DrillTable) -> bool {
        let (progress, id) = (&mut self.progress, &table.drill.id);
        let is_first_go = progress.drills_begun.insert(id.clone()) && !self.stars.contains_key(id);
        if table.is_solved() {
            progress.drills_helped.remove(id);
            self.stars.take_in(None, Stars::from([(id.clone(), table.stars())]));
        } else if table.tries.helped {
            progress.drills_helped.insert(id.clone());
        }
        is_first_go
    }

    pub fn name(&mut self, platform: &mut dyn Platform) -> &mut Name {
        self.settings.name.get_or_insert_with(|| random_alias(platform).into())
    }

    /// Takes a new name, and retires every secret, so that its server is told to forget it.
    pub fn forget_player(&mut self, platform: &mut dyn Platform) {
        self.catch_up_on_servers(platform);
        self.servers.retire_secrets();
        let old = self.settings.name.replace(random_alias(platform).into());
        let new = self.name(platform).clone();
        self.links.rename_player(&new);
        for game in &mut self.history {
            game.forget_own_name(old.as_ref());
        }
    }

    /// Past games show whoever had this name by their generated one.
    pub fn hide_nickname(&mut self, name: &Name) {
        let names = self.history.iter_mut().flat_map(|game| &mut game.cast).flatten();
        for past in names.filter(|past| past.alias == name.alias) {
            past.nickname = None;
        }
    }

    pub fn default_server(&self) -> Option<&Origin> {
        self.default_server.as_ref()
    }

    /// Where new rooms are made and bare codes are looked up.
    pub fn home_server(&self) -> Option<&Origin> {
        self.settings.server.as_ref().or(self.default_server())
    }

    /// Whether the player has chosen that server, used it, or loaded the game from it.
    pub fn knows(&self, server: &Origin) -> bool {
        [self.home_server(), self.own_origin.as_ref()].contains(&Some(server))
            || self.servers.secrets.contains_key(server)
    }

    /// The address by which other people reach `server`. Its host may know it as 127.0.0.1.
    pub fn public_address(&self, server: &Origin, platform: &dyn Platform) -> Origin {
        let parse = |address: Option<String>| address?.parse::<Origin>().ok();
        let is_own = parse(platform.own_server()).as_ref() == Some(server);
        let told = parse(platform.public_address()).filter(|_| is_own);
        told.unwrap_or_else(|| self.servers.public_addresses.get(server).unwrap_or(server).clone())
    }

    pub fn secret_for(&mut self, server: &Origin, platform: &mut dyn Platform) -> Secret {
        self.catch_up_on_servers(platform);
        *self.servers.secrets.entry(server.clone()).or_insert_with(|| Secret(platform.entropy()))
    }

    /// Another tab may have made a secret since we last looked.
    fn catch_up_on_servers(&mut self, platform: &mut dyn Platform) {
        // A write that fails is tried again with the rest.
        _ = self.saves.servers.keep(&mut self.servers, platform, &mut self.troubles);
        self.saves.servers.load_into(&mut self.servers, platform, &mut self.troubles);
    }
}

pub fn random_alias(platform: &mut dyn Platform) -> Alias {
    Alias::from_random(u128::from_le_bytes(platform.entropy()) as u64)
}

/// The server named by `ALKKAGI_SERVER` at build time, or else the platform's own.
fn default_server(platform: &dyn Platform) -> Option<Origin> {
    let named = [option_env!("ALKKAGI_SERVER").map(str::to_owned), platform.own_server()];
    named.into_iter().flatten().find_map(|address| address.parse().ok())
}
