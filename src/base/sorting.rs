//! Stable sorts by an integer key. The standard library instantiates a sort of about 10 KB for each
//! comparison closure; these share one instance, which keeps the wasm small.

/// Stable sorts that compute each item's key once.
pub(crate) trait SortByIntegerKey<T> {
    fn sort_ascending_by(&mut self, key: impl FnMut(&T) -> i64);

    fn sort_descending_by(&mut self, mut key: impl FnMut(&T) -> i64) {
        self.sort_ascending_by(|item| !key(item));
    }
}

impl<T> SortByIntegerKey<T> for [T] {
    fn sort_ascending_by(&mut self, key: impl FnMut(&T) -> i64) {
        self.sort_by_cached_key(key);
    }
}
