//! Stable sorts that share their code. The standard ones are compiled anew for each type and each
//! key, which would make a sixth of the npm package.

use alloc::vec::Vec;
use core::cmp::Ordering;
use core::mem;

pub fn sort<T: Ord>(items: &mut [T]) {
    sort_by(items, T::cmp);
}

pub fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    sort_by(items, |a, b| key(a).cmp(&key(b)));
}

/// Each of the `items` once, in order.
pub fn distinct<T: Ord + Clone>(items: &[T]) -> Vec<T> {
    let mut items = items.to_vec();
    sort(&mut items);
    items.dedup();
    items
}

pub fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    for (a, b) in swaps(items.len(), &|a, b| compare(&items[a], &items[b])) {
        items.swap(a, b);
    }
}

/// The swaps that sort `len` items, which `compare` takes by their positions.
#[inline(never)]
fn swaps(len: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<(usize, usize)> {
    let mut swaps = Vec::new();
    if (0..len).is_sorted_by(|&a, &b| compare(a, b).is_le()) {
        return swaps;
    }
    let mut sources = Vec::from_iter(0..len);
    sources.sort_by(|&a, &b| compare(a, b));
    for start in 0..len {
        // Each cycle is followed once, since a settled place becomes its own source.
        let mut place = start;
        while sources[place] != start {
            let source = mem::replace(&mut sources[place], place);
            swaps.push((place, source));
            place = source;
        }
        sources[place] = place;
    }
    swaps
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_the_standard_stable_sort() {
        let mut random = fastrand::Rng::with_seed(1);
        for len in (0..60).chain([5000]) {
            let mut items = Vec::from_iter((0..len).map(|nth| (random.u8(..9), nth)));
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0);
            sort_by_key(&mut items, |item| item.0);
            assert_eq!(items, expected);
        }
    }
}
