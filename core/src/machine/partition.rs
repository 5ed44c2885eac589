//! A partition of `0..n` whose sets split in time proportional to what is marked.

use std::ops::Range;

pub(super) struct Partition {
    /// Members of one set lie together, marked ones first.
    members: Vec<u32>,
    place: Vec<u32>,
    set_of: Vec<u32>,
    sets: Vec<Set>,
    touched: Vec<u32>,
}

struct Set {
    start: u32,
    end: u32,
    marked: u32,
}

impl Partition {
    /// Puts together the numbers that have the same key.
    pub fn by_key<K: Ord>(count: usize, key: impl Fn(usize) -> K) -> Self {
        let mut members: Vec<u32> = (0..count as u32).collect();
        members.sort_unstable_by_key(|&member| key(member as usize));
        let (mut place, mut set_of, mut sets) = (vec![0; count], vec![0; count], Vec::new());
        let mut end = 0;
        for group in members.chunk_by(|&a, &b| key(a as usize) == key(b as usize)) {
            let start = end;
            for &member in group {
                place[member as usize] = end;
                set_of[member as usize] = sets.len() as u32;
                end += 1;
            }
            sets.push(Set { start, end, marked: 0 });
        }
        Self { members, place, set_of, sets, touched: Vec::new() }
    }

    pub fn set_count(&self) -> usize {
        self.sets.len()
    }

    pub fn set_of(&self, member: usize) -> usize {
        self.set_of[member] as usize
    }

    pub fn members(&self, set: usize) -> impl Iterator<Item = usize> {
        self.members[self.range(set)].iter().map(|&member| member as usize)
    }

    /// Marks a member that is not marked yet.
    pub fn mark(&mut self, member: usize) {
        let set = &mut self.sets[self.set_of[member] as usize];
        if set.marked == 0 {
            self.touched.push(self.set_of[member]);
        }
        let (from, to) = (self.place[member], set.start + set.marked);
        set.marked += 1;
        self.members.swap(from as usize, to as usize);
        self.place[self.members[from as usize] as usize] = from;
        self.place[member] = to;
    }

    /// Parts marked members from unmarked ones. The smaller half of a set becomes a new set.
    pub fn split(&mut self) {
        while let Some(index) = self.touched.pop() {
            let set = &mut self.sets[index as usize];
            let middle = set.start + std::mem::take(&mut set.marked);
            if middle == set.end {
                continue;
            }
            let (start, end) = if middle - set.start <= set.end - middle {
                (std::mem::replace(&mut set.start, middle), middle)
            } else {
                (middle, std::mem::replace(&mut set.end, middle))
            };
            for &member in &self.members[start as usize..end as usize] {
                self.set_of[member as usize] = self.sets.len() as u32;
            }
            self.sets.push(Set { start, end, marked: 0 });
        }
    }

    fn range(&self, set: usize) -> Range<usize> {
        self.sets[set].start as usize..self.sets[set].end as usize
    }
}
