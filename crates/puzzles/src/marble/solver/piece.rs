//! One thread's share of a level: some parents, and their children sorted into shards.

use super::seen::{self, Seen};
use super::space::{Axes, Space};

/// The set of seen positions is split by hash, so that threads can fill it without locks.
pub const SHARDS: usize = 16;
/// How many keys ahead a slot is prefetched: enough to hide a miss of every cache.
const PREFETCH_DISTANCE: usize = 12;

/// Positions in the order in which they were found, each with the axes worth trying from it.
#[derive(Default)]
pub struct Level {
    pub keys: Vec<u64>,
    pub axes: Vec<Axes>,
}

/// A shard's children from one piece. Each is a key, then a word with the parent's place in the
/// piece, the direction and the child's axes. Those are cleared if the child was seen before.
pub type Bucket = Vec<u64>;

#[derive(Default)]
pub struct Piece {
    pub buckets: [Bucket; SHARDS],
    /// The shard of each child, in the order of parents and directions.
    order: Vec<u8>,
}

impl Piece {
    /// Tilts every parent.
    #[inline(always)]
    pub fn expand(&mut self, space: &impl Space, keys: &[u64], axes: &[Axes]) {
        self.buckets.iter_mut().for_each(Vec::clear);
        self.order.clear();
        let mut scratch = space.scratch();
        for (parent, (key, &axes)) in keys.chunks_exact(space.words()).zip(axes).enumerate() {
            space.expand(
                key,
                axes,
                &mut scratch,
                #[inline(always)]
                |direction, step, child| {
                    let axes = step.next_axes(direction);
                    if axes != Axes::NONE {
                        let shard = seen::hash(child) as usize % SHARDS;
                        let bucket = &mut self.buckets[shard];
                        bucket.extend_from_slice(child);
                        bucket.push(
                            (parent as u64) << 4 | (direction as u64) << 2 | u64::from(axes.0),
                        );
                        self.order.push(shard as u8);
                    }
                },
            );
        }
    }

    /// Appends the new children to `next` in order, and marks each in its parent's byte.
    #[inline(always)]
    pub fn collect(&self, words: usize, next: &mut Level, children: &mut [u8]) {
        let mut cursors = [0; SHARDS];
        // Every child is written, and the next one overwrites it unless it is new.
        let mut count = next.axes.len();
        next.axes.resize(count + self.order.len(), Axes::NONE);
        next.keys.resize(next.axes.len() * words, 0);
        for shard in self.order.iter().map(|&shard| usize::from(shard) % SHARDS) {
            let (key, tag) = self.buckets[shard][cursors[shard]..][..=words].split_at(words);
            cursors[shard] += words + 1;
            let (parent, direction, axes) =
                ((tag[0] >> 4) as usize, tag[0] >> 2 & 3, Axes(tag[0] as u8 & 3));
            next.keys[count * words..][..words].copy_from_slice(key);
            next.axes[count] = axes;
            children[parent] |= u8::from(axes != Axes::NONE) << direction;
            count += usize::from(axes != Axes::NONE);
        }
        next.axes.truncate(count);
        next.keys.truncate(count * words);
    }

    pub fn child_count(&self) -> usize {
        self.order.len()
    }

    pub fn memory(&self) -> u64 {
        (self.buckets.iter().map(|bucket| 8 * bucket.capacity()).sum::<usize>()
            + self.order.capacity()) as u64
    }
}

/// Adds the bucket's children to `seen`, and clears the axes of those that it held already.
#[inline(always)]
pub fn strike_out_seen(bucket: &mut Bucket, seen: &mut Seen, words: usize) {
    let stride = words + 1;
    for entry in bucket.chunks_exact(stride).take(PREFETCH_DISTANCE) {
        seen.prefetch(&entry[..words]);
    }
    for at in (0..bucket.len()).step_by(stride) {
        let ahead = at + PREFETCH_DISTANCE * stride;
        if let Some(key) = bucket.get(ahead..ahead + words) {
            seen.prefetch(key);
        }
        if !seen.insert(&bucket[at..at + words]) {
            bucket[at + words] &= !u64::from(Axes::BOTH.0);
        }
    }
}
