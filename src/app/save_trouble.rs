//! What the player must be told when a save cannot be read or written.

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum SaveTrouble {
    SetAside {
        save: Save,
        fault: Fault,
        new_name: String,
    },
    /// The rest of the history is kept.
    ReplaysSetAside {
        new_name: String,
    },
    CannotSave,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Save {
    Settings,
    Game,
    Servers,
    Stars,
    History,
    Progress,
    Retry,
    Links,
    Route,
}

impl Save {
    pub fn file_name(self) -> String {
        format!("{self}.json")
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fault {
    Damaged,
    Newer,
}
