//! A list whose items keep their ids when a run of them is taken over by another list. A clone shares the items.
//!
//! An id is the number of a page and a place in it. Pages are numbered in order, unless `begin` asks for other numbers.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

const PAGE: u32 = 64;
const PAGE_NUMBERS: u32 = u32::MAX / PAGE;
const FREE: u32 = u32::MAX;
const FEWEST_SLOTS: usize = 8;

#[derive(Clone, Debug)]
struct Page<Items> {
    number: u32,
    items: Items,
}

#[derive(Clone, Debug)]
pub struct Arena<T> {
    pages: Vec<Page<Arc<[T]>>>,
    /// The position of each page, in the first free slot from its number on. Numbers need no hashing, and every use of a
    /// symbol looks here. Its length is a power of two, and at most a quarter is taken.
    slots: Vec<u32>,
    /// Its number is free.
    open: Page<Vec<T>>,
    len: usize,
    /// How many pages there were at `begin`.
    old_pages: usize,
    /// The items of those that have been written since.
    amended: Vec<u32>,
}

/// What happened to an arena between `begin` and `end`.
#[derive(Debug)]
pub struct Growth<T> {
    pages: Vec<Page<Arc<[T]>>>,
    pub amended: Vec<(u32, T)>,
}

impl<T> Default for Arena<T> {
    fn default() -> Self {
        Arena {
            pages: Vec::new(),
            slots: vec![FREE; FEWEST_SLOTS],
            open: Page {
                number: 0,
                items: Vec::new(),
            },
            len: 0,
            old_pages: 0,
            amended: Vec::new(),
        }
    }
}

impl<T> Arena<T> {
    pub fn len(&self) -> usize {
        self.len
    }

    /// Returns the id of the new item.
    pub fn push(&mut self, item: T) -> u32 {
        if self.open.items.len() == PAGE as usize {
            self.turn_to(self.open.number + 1);
        }
        self.open.items.push(item);
        self.len += 1;
        self.open.number * PAGE + self.open.items.len() as u32 - 1
    }

    /// In the order in which they were added.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &T> + Clone {
        self.all_pages().flat_map(|(_, items)| items)
    }

    pub fn with_ids(&self) -> impl DoubleEndedIterator<Item = (u32, &T)> + Clone {
        self.all_pages().flat_map(|(number, items)| {
            let first = number * PAGE;
            (first..first + items.len() as u32).zip(items)
        })
    }

    /// It sorts ids in the order in which their items were added.
    pub fn rank(&self, id: u32) -> (usize, u32) {
        let position = self.position_of(id / PAGE);
        (position.unwrap_or(self.pages.len()), id % PAGE)
    }

    fn all_pages(&self) -> impl DoubleEndedIterator<Item = (u32, &[T])> + Clone {
        let full = self.pages.iter().map(|page| (page.number, &*page.items));
        full.chain([(self.open.number, &*self.open.items)])
    }

    #[inline]
    fn position_of(&self, number: u32) -> Option<usize> {
        let position = self.slots[self.slot_for(number)];
        (position != FREE).then_some(position as usize)
    }

    /// The one that has this page, or else the free one that would.
    #[inline]
    fn slot_for(&self, number: u32) -> usize {
        let mask = self.slots.len() - 1;
        let mut slot = number as usize & mask;
        while self
            .pages
            .get(self.slots[slot] as usize)
            .is_some_and(|page| page.number != number)
        {
            slot = (slot + 1) & mask;
        }
        slot
    }

    /// Closes the open page. The next gets this number, or the first free one after it.
    fn turn_to(&mut self, wanted: u32) {
        if !self.open.items.is_empty() {
            let items = self.open.items.drain(..).collect();
            let number = self.open.number;
            self.append(Page { number, items });
        }
        self.open.number = wanted % PAGE_NUMBERS;
        while self.position_of(self.open.number).is_some() {
            self.open.number = (self.open.number + 1) % PAGE_NUMBERS;
        }
    }

    fn append(&mut self, page: Page<Arc<[T]>>) {
        let mut unplaced = self.pages.len();
        self.pages.push(page);
        if 4 * self.pages.len() > self.slots.len() {
            self.slots = vec![FREE; 2 * self.slots.len()];
            unplaced = 0;
        }
        for position in unplaced..self.pages.len() {
            let slot = self.slot_for(self.pages[position].number);
            self.slots[slot] = position as u32;
        }
    }
}

impl<T: Clone> Arena<T> {
    /// Starts a run of items, whose ids follow from the seed and not from how many there are before it.
    pub fn begin(&mut self, seed: u32) {
        self.turn_to(seed);
        self.old_pages = self.pages.len();
    }

    pub fn end(&mut self) -> Growth<T> {
        self.turn_to(self.open.number);
        let first = std::mem::take(&mut self.old_pages);
        let mut amended = std::mem::take(&mut self.amended);
        amended.sort_unstable();
        amended.dedup();
        Growth {
            pages: self.pages[first..].to_vec(),
            amended: Vec::from_iter(amended.into_iter().map(|id| (id, self[id].clone()))),
        }
    }

    pub fn has_room_for(&self, growth: &Growth<T>) -> bool {
        let is_free = |page: &Page<Arc<[T]>>| {
            self.position_of(page.number).is_none()
                && (page.number != self.open.number || self.open.items.is_empty())
        };
        growth.pages.iter().all(is_free)
    }

    /// It must have room for it, and hold the items that it amends.
    pub fn grow_by(&mut self, growth: &Growth<T>) {
        self.turn_to(self.open.number);
        for page in &growth.pages {
            self.len += page.items.len();
            self.append(page.clone());
        }
        self.turn_to(self.open.number);
        for (id, item) in &growth.amended {
            self[*id] = item.clone();
        }
    }
}

impl<T> Index<u32> for Arena<T> {
    type Output = T;

    #[inline]
    fn index(&self, id: u32) -> &T {
        let place = (id % PAGE) as usize;
        if id / PAGE == self.open.number {
            return &self.open.items[place];
        }
        let position = self.position_of(id / PAGE).expect("an id is the arena's");
        &self.pages[position].items[place]
    }
}

/// A write copies at most one page.
impl<T: Clone> IndexMut<u32> for Arena<T> {
    fn index_mut(&mut self, id: u32) -> &mut T {
        let place = (id % PAGE) as usize;
        if id / PAGE == self.open.number {
            return &mut self.open.items[place];
        }
        let position = self.position_of(id / PAGE).expect("an id is the arena's");
        if position < self.old_pages {
            self.amended.push(id);
        }
        &mut Arc::make_mut(&mut self.pages[position].items)[place]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(items: impl IntoIterator<Item = u32>) -> Arena<u32> {
        let mut arena = Arena::default();
        for item in items {
            arena.push(item);
        }
        arena
    }

    #[test]
    fn a_clone_does_not_see_later_writes() {
        let mut numbers = of(0..200);
        let old = numbers.clone();
        numbers[3] = 0;
        numbers[199] = 0;
        numbers.push(1);
        assert!(old.iter().copied().eq(0..200));
        assert_eq!((numbers[3], numbers[199], numbers.len()), (0, 0, 201));
    }

    #[test]
    fn a_run_keeps_its_ids_after_any_number_of_items() {
        let mut first = of(0..10);
        first.begin(1_000);
        let ids: Vec<u32> = (500..600).map(|item| first.push(item)).collect();
        first[2] = 77;
        let growth = first.end();

        let mut second = of(0..130);
        assert!(second.has_room_for(&growth));
        second.grow_by(&growth);
        let last = second.push(9);
        assert!(ids.iter().map(|&id| second[id]).eq(500..600));
        assert_eq!((second[2], second[last], second.len()), (77, 9, 231));
        assert!(second.with_ids().all(|(id, &item)| second[id] == item));
        assert!(
            second
                .with_ids()
                .is_sorted_by_key(|(id, _)| second.rank(id))
        );
        assert!(!second.has_room_for(&growth));
    }

    #[test]
    fn a_seed_that_is_taken_gives_other_ids() {
        let mut arena = of(0..100);
        arena.begin(1);
        let id = arena.push(500);
        assert_eq!((arena[id], arena[64], arena[99]), (500, 64, 99));
    }
}
