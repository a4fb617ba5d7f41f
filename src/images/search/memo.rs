//! Values that are made once, whichever thread asks first.

use std::borrow::Borrow;
use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

#[derive(Debug)]
pub(crate) struct Memo<K, V>(Mutex<HashMap<K, Arc<OnceLock<V>>>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Eq + Hash, V: Clone> Memo<K, V> {
    /// Other keys can be asked for while `make` runs.
    pub fn get<Q>(&self, key: &Q, make: impl FnOnce() -> V) -> V
    where
        Q: ToOwned<Owned = K> + Eq + Hash + ?Sized,
        K: Borrow<Q>,
    {
        let cell = {
            let mut cells = self.cells();
            cells.get(key).cloned().unwrap_or_else(|| cells.entry(key.to_owned()).or_default().clone())
        };
        cell.get_or_init(make).clone()
    }

    /// Values that are still being made stay.
    pub fn retain(&self, keep: impl Fn(&V) -> bool) {
        self.cells().retain(|_, cell| cell.get().is_none_or(&keep));
    }

    fn cells(&self) -> MutexGuard<'_, HashMap<K, Arc<OnceLock<V>>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
