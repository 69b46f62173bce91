//! Containers whose clones share their contents until written, which makes a snapshot a cheap `clone`.

use std::borrow::Borrow;
use std::hash::{BuildHasher, Hash};
use std::ops::{Index, IndexMut};
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap};

const PAGE: usize = 64;
const SHARDS: usize = 64;

/// A list. A write copies at most one page.
#[derive(Clone, Debug)]
pub struct SharedVec<T> {
    full: Vec<Arc<Vec<T>>>,
    tail: Vec<T>,
}

impl<T> Default for SharedVec<T> {
    fn default() -> Self {
        SharedVec {
            full: Vec::new(),
            tail: Vec::new(),
        }
    }
}

impl<T> SharedVec<T> {
    pub fn len(&self) -> usize {
        self.full.len() * PAGE + self.tail.len()
    }

    /// Returns the index of the new item.
    pub fn push(&mut self, item: T) -> usize {
        if self.tail.len() == PAGE {
            let page = std::mem::replace(&mut self.tail, Vec::with_capacity(PAGE));
            self.full.push(Arc::new(page));
        }
        self.tail.push(item);
        self.len() - 1
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &T> + Clone {
        self.full
            .iter()
            .flat_map(|page| page.iter())
            .chain(&self.tail)
    }
}

impl<T> Index<usize> for SharedVec<T> {
    type Output = T;

    fn index(&self, index: usize) -> &T {
        match self.full.get(index / PAGE) {
            Some(page) => &page[index % PAGE],
            None => &self.tail[index - self.full.len() * PAGE],
        }
    }
}

impl<T: Clone> IndexMut<usize> for SharedVec<T> {
    fn index_mut(&mut self, index: usize) -> &mut T {
        let frozen = self.full.len() * PAGE;
        match self.full.get_mut(index / PAGE) {
            Some(page) => &mut Arc::make_mut(page)[index % PAGE],
            None => &mut self.tail[index - frozen],
        }
    }
}

/// A hash map. A write copies at most one shard.
#[derive(Clone, Debug)]
pub struct SharedMap<K, V> {
    shards: Arc<[Arc<FxHashMap<K, V>>; SHARDS]>,
}

impl<K, V> Default for SharedMap<K, V> {
    fn default() -> Self {
        let empty = Arc::new(FxHashMap::default());
        SharedMap {
            shards: Arc::new(std::array::from_fn(|_| empty.clone())),
        }
    }
}

impl<K: Hash + Eq + Clone, V: Clone> SharedMap<K, V> {
    fn shard<Q: Hash + ?Sized>(key: &Q) -> usize {
        // The map inside uses the lowest and the highest bits.
        (FxBuildHasher.hash_one(key) >> 20) as usize % SHARDS
    }

    fn own_shard(&mut self, key: &K) -> &mut FxHashMap<K, V> {
        Arc::make_mut(&mut Arc::make_mut(&mut self.shards)[Self::shard(key)])
    }

    pub fn get<Q: Hash + Eq + ?Sized>(&self, key: &Q) -> Option<&V>
    where
        K: Borrow<Q>,
    {
        self.shards[Self::shard(key)].get(key)
    }

    pub fn insert(&mut self, key: K, value: V) -> Option<V> {
        self.own_shard(&key).insert(key, value)
    }

    pub fn remove(&mut self, key: &K) -> Option<V> {
        // A shared shard is not copied for a key that it lacks.
        self.get(key)?;
        self.own_shard(key).remove(key)
    }

    /// In no stable order.
    pub fn iter(&self) -> impl Iterator<Item = (&K, &V)> {
        self.shards.iter().flat_map(|shard| shard.iter())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clone_does_not_see_later_writes() {
        let mut numbers = SharedVec::default();
        let mut squares = SharedMap::default();
        for n in 0..200 {
            numbers.push(n);
            squares.insert(n, n * n);
        }
        let old_numbers = numbers.clone();
        let old_squares = squares.clone();
        numbers[3] = 0;
        numbers[199] = 0;
        numbers.push(1);
        squares.remove(&3);
        squares.insert(4, 0);
        assert!(old_numbers.iter().copied().eq(0..200));
        assert_eq!(old_squares.get(&3), Some(&9));
        assert_eq!(old_squares.get(&4), Some(&16));
        assert_eq!(numbers[3], 0);
        assert_eq!(numbers[199], 0);
        assert_eq!(numbers.len(), 201);
        assert_eq!(squares.get(&3), None);
    }
}
