//! A vector that grows one page at a time. Wasm memory never shrinks, so a large `Vec` that doubled
//! would occupy twice its length, plus the allocation that it left.

use std::ops::{Index, IndexMut};

const PAGE_LEN: usize = 4096;

/// A vector that is stored in pages of [`PAGE_LEN`] items.
#[derive(Clone, Default)]
pub(crate) struct PagedVec<T> {
    /// All but the last are full, and none is empty.
    pages: Vec<Vec<T>>,
}

impl<T: Copy> PagedVec<T> {
    pub(crate) fn push(&mut self, item: T) {
        match self.pages.last_mut().filter(|page| page.len() < PAGE_LEN) {
            Some(page) => {
                page.reserve_exact((page.len() + 1).next_power_of_two() - page.len());
                page.push(item);
            }
            None => self.pages.push(vec![item]),
        }
    }

    pub(crate) fn swap(&mut self, first: usize, second: usize) {
        (self[first], self[second]) = (self[second], self[first]);
    }

    /// Replaces the item at `index` with the last item, as [`Vec::swap_remove`] does.
    pub(crate) fn swap_remove(&mut self, index: usize) {
        self[index] =
            *self.pages.last().and_then(|page| page.last()).expect("the vector is not empty");
        self.pages.pop_if(|page| page.pop().is_some() && page.is_empty());
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &T> + Clone {
        self.pages.iter().flatten()
    }

    pub(crate) fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.pages.iter_mut().flatten()
    }
}

impl<T> Index<usize> for PagedVec<T> {
    type Output = T;

    #[inline]
    fn index(&self, index: usize) -> &T {
        &self.pages[index / PAGE_LEN][index % PAGE_LEN]
    }
}

impl<T> IndexMut<usize> for PagedVec<T> {
    #[inline]
    fn index_mut(&mut self, index: usize) -> &mut T {
        &mut self.pages[index / PAGE_LEN][index % PAGE_LEN]
    }
}

impl<T: Clone> From<Vec<T>> for PagedVec<T> {
    fn from(items: Vec<T>) -> Self {
        Self { pages: items.chunks(PAGE_LEN).map(Vec::from).collect() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::RandomStream;

    #[test]
    fn matches_vec_when_growing_and_shrinking_across_pages() {
        let mut expected: Vec<u32> = (0..PAGE_LEN as u32 - 5).collect();
        let (mut paged, mut random) =
            (PagedVec::from(expected.clone()), RandomStream::new(1, "pages"));
        for (step_count, push_probability) in [(9000, 0.9), (11_000, 0.0), (3000, 0.5)] {
            for _ in 0..step_count {
                let [first, second] =
                    [0; 2].map(|_| random.next_below(expected.len() as u32) as usize);
                if expected.is_empty() || random.bernoulli_f64(push_probability) {
                    expected.push(random.next_u32());
                    paged.push(expected[expected.len() - 1]);
                    expected.swap(first, second);
                    paged.swap(first, second);
                } else {
                    expected.swap_remove(first);
                    paged.swap_remove(first);
                }
            }
            assert!(paged.iter().eq(&expected));
        }
    }
}
