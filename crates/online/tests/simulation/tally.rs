//! Counts what the seeds went through, since a simulation in which nothing happens passes too.

use std::fmt;

use strum::VariantArray;

#[derive(Debug, Clone, Copy, PartialEq, VariantArray)]
pub enum Sight {
    GameFinished,
    FlickPlayed,
    ComputerFlicked,
    TurnTimedOut,
    AbsentPlayerUnseated,
    WatcherTold,
    FrameDelayed,
    MessageRepeated,
    WireCut,
    WireHalfOpen,
    AppHidden,
    AppKilled,
    PlayerLeft,
    LeaveConfirmed,
    RequestRefused,
    CrashBeforeCommit,
    CrashAfterCommit,
    ServerStopped,
    ServerFrozen,
    ClockStepped,
    StoreOutOfReach,
    RowLocked,
    WriteHung,
    WriteFencedOff,
    WriteFailed,
    WriteLandedButFailed,
    SwapLost,
    HintLost,
    LeaseLapsed,
    // The rest are of the plans other than a plain game.
    SetupChanged,
    WinnerStayedOn,
    PersonRemoved,
    TurnsTakenOver,
    StrangersPaired,
    MatchRated,
    MatchNotRated,
    BoutWon,
    PartyWon,
}

pub struct Tally([u64; Sight::VARIANTS.len()]);

impl Default for Tally {
    fn default() -> Self {
        Self([0; Sight::VARIANTS.len()])
    }
}

impl Tally {
    pub fn count(&mut self, sight: Sight) {
        self.0[sight as usize] += 1;
    }

    pub fn add(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0).for_each(|(count, more)| *count += more);
    }

    pub fn never_seen(&self) -> Vec<Sight> {
        Sight::VARIANTS.iter().copied().filter(|sight| self.0[*sight as usize] == 0).collect()
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rows = Sight::VARIANTS.iter().zip(self.0);
        rows.try_for_each(|(sight, count)| writeln!(f, "{count:>10} {sight:?}"))
    }
}
