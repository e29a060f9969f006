//! Brings together what two tabs have done to one save. `base` is what ours last saw in storage.
//! Where both have changed the same thing, ours stands.

use std::collections::BTreeMap;

pub fn value<T: PartialEq>(ours: &mut T, base: &T, theirs: T) {
    if ours == base {
        *ours = theirs;
    }
}

pub fn map<K: Ord + Clone, V: PartialEq>(
    ours: &mut BTreeMap<K, V>,
    base: &BTreeMap<K, V>,
    theirs: BTreeMap<K, V>,
) {
    ours.retain(|key, value| theirs.contains_key(key) || base.get(key) != Some(value));
    for (key, value) in theirs {
        if ours.get(&key) == base.get(&key) {
            ours.insert(key, value);
        }
    }
}

/// What ours has added or changed comes first, and then all of theirs that ours has not removed.
pub fn list<T: PartialEq>(
    ours: &mut Vec<T>,
    base: &[T],
    mut theirs: Vec<T>,
    is_same: impl Fn(&T, &T) -> bool,
) {
    let has = |list: &[T], item: &T| list.iter().any(|other| is_same(other, item));
    theirs.retain(|item| has(ours, item) || !has(base, item));
    ours.retain(|item| !base.contains(item));
    theirs.retain(|item| !has(ours, item));
    ours.append(&mut theirs);
}
