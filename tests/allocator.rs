//! The program's allocator on Linux, which serves this whole test program.
#![cfg(target_os = "linux")]

#[path = "../src/bin/xplay/huge_pages.rs"]
mod huge_pages;

use std::alloc::{self, Layout};

const MB: usize = 1 << 20;
/// Either side of where a block gets its own mapping, and of where that mapping grows.
const SIZES: [usize; 8] = [1, 4096, MB - 1, MB, 2 * MB - 1, 2 * MB, 2 * MB + 1, 5 * MB];

#[test]
fn a_block_keeps_its_bytes_between_any_two_sizes() {
    let mut pattern = vec![0; 5 * MB];
    fastrand::Rng::with_seed(1).fill(&mut pattern);
    for from in SIZES {
        for to in SIZES {
            let mut block = pattern[..from].to_vec();
            let kept = from.min(to);
            block.truncate(kept);
            block.shrink_to(to);
            block.reserve_exact(to - kept);
            assert_eq!(block.capacity(), to);
            block.extend_from_slice(&pattern[kept..to]);
            assert!(block == pattern[..to], "from {from} to {to} bytes");
        }
    }
}

#[test]
fn a_zeroed_block_is_zero_where_a_used_one_was() {
    for size in SIZES {
        drop(vec![0xFF_u8; size]);
        assert!(vec![0_u8; size] == [0].repeat(size), "{size} bytes");
    }
}

#[test]
fn every_alignment_is_honoured() {
    for size in SIZES {
        for align in [1, 64, 4096, 8192, 4 * MB] {
            let layout = Layout::from_size_align(size, align).unwrap();
            // SAFETY: the size is not 0, and the block goes back with its own layout.
            unsafe {
                let block = alloc::alloc(layout);
                assert!(!block.is_null() && block.addr().is_multiple_of(align), "{layout:?}");
                block.add(size - 1).write(1);
                alloc::dealloc(block, layout);
            }
        }
    }
}

#[test]
fn a_block_that_cannot_grow_stays_as_it_was() {
    for size in [4096, 2 * MB] {
        let mut block = vec![7_u8; size];
        assert!(block.try_reserve_exact(1 << 60).is_err());
        assert!(block == [7].repeat(size));
    }
}
