//! The file of settings.

use alkkagi_rules::game::Setup;
use serde_json::{Map, Value};

use super::format::{Format, Migration};
use super::{Save, merge};
use crate::app::choices::Choices;
use crate::app::settings::Settings;

impl Format for Settings {
    const SAVE: Save = Save::Settings;
    const MIGRATIONS: &'static [Migration] =
        &[split_choices, |settings| renew_default_game(join_guide_flags(settings)?)];

    /// Each setting is taken from whichever tab has changed it.
    fn take_in(&mut self, base: Option<&Self>, theirs: Self) {
        let base = base.cloned().unwrap_or_default();
        macro_rules! each {
            ($($field:ident)*) => {
                let Self { $($field),* } = theirs;
                $(merge::value(&mut self.$field, &base.$field, $field);)*
            };
        }
        each!(
            language sound haptics reduced_motion reactions server has_flicked guide_step pushes
            aim_guide commentary name level stone_set computer people knows_browser_forgets
            face_to_face
        );
    }
}

/// Version 1 had one set of choices for every kind of game. If the player had changed them, they
/// are kept for both kinds.
fn split_choices(mut settings: Value) -> Option<Value> {
    let fields = settings.as_object_mut()?;
    let mut is_set = |name| fields.remove(name) == Some(Value::Bool(true));
    let opening = match (is_set("free_placement"), is_set("scatter")) {
        (true, _) => "free_placement",
        (_, true) => "scatter",
        _ => "rows",
    };
    let mut chosen = Map::new();
    chosen.insert("opening".to_owned(), opening.into());
    for name in ["rules", "pieces", "stones", "match", "seating", "is_party", "handicap"] {
        chosen.extend(fields.remove(name).map(|value| (name.to_owned(), value)));
    }
    let mut chosen = Value::Object(chosen);
    let choices: Choices = serde_json::from_slice(chosen.to_string().as_bytes()).ok()?;
    fields.insert("computer".to_owned(), chosen.clone());
    if choices.for_two() == Choices::default().for_two() {
        chosen["opening"] = "scatter".into();
        chosen["match"] = true.into();
    }
    fields.insert("people".to_owned(), chosen);
    Some(settings)
}

/// Version 2 had `is_new` beside the guide's step, which counted only while that was set.
fn join_guide_flags(mut settings: Value) -> Option<Value> {
    let fields = settings.as_object_mut()?;
    let is_new = fields.remove("is_new") == Some(Value::Bool(true));
    let step = fields.entry("guide_step").or_insert(0.into());
    if !is_new {
        *step = Value::Null;
    }
    Some(settings)
}

/// In version 2, people who chose nothing had a match on five scattered stones.
fn renew_default_game(mut settings: Value) -> Option<Value> {
    let Some(people) = settings.get_mut("people") else { return Some(settings) };
    let chosen: Choices = serde_json::from_slice(people.to_string().as_bytes()).ok()?;
    if chosen.for_two() == Setup::default().with_scatter(true).with_match(true) {
        people["board"] = Choices::fair().kit().to_string().into();
        people["match"] = false.into();
    }
    Some(settings)
}
