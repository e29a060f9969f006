//! Taking a mutex.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// No change under these locks can be left half made, so a panic elsewhere does not spoil them.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
