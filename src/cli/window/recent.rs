//! Things that a page refers to by number.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// A thread that panicked leaves nothing half done behind these locks.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Keeps only the latest few, so that memory stays flat.
pub(super) struct Recent<T> {
    limit: usize,
    items: Mutex<BTreeMap<u64, Arc<T>>>,
}

impl<T> Recent<T> {
    pub fn new(limit: usize) -> Self {
        Self { limit, items: Mutex::default() }
    }

    /// Numbers start at 1.
    pub fn add(&self, item: T) -> u64 {
        let mut items = lock(&self.items);
        let number = items.last_key_value().map_or(1, |(last, _)| last + 1);
        items.insert(number, Arc::new(item));
        if items.len() > self.limit {
            items.pop_first();
        }
        number
    }

    pub fn get(&self, number: u64) -> Option<Arc<T>> {
        lock(&self.items).get(&number).cloned()
    }
}
