//! The program's allocator on Linux: the system's for small blocks, and huge pages for large arrays.
//!
//! Most distributions give huge pages only when asked. Without them, page faults take a large part of the time in
//! which a large model loads; `docs/performance.md` has the figures.

use std::alloc::{GlobalAlloc, Layout, System};
use std::ptr;

const HUGE_PAGE: usize = 2 << 20;
/// Every page size on Linux is a multiple of this.
const SMALL_PAGE: usize = 4096;

struct HugePages;

#[global_allocator]
static ALLOCATOR: HugePages = HugePages;

/// The length of a block's own mapping; `None` if the system allocator serves it.
fn mapped_length(size: usize, align: usize) -> Option<usize> {
    (size >= HUGE_PAGE / 2 && align <= SMALL_PAGE).then(|| size.next_multiple_of(HUGE_PAGE))
}

fn or_null(mapping: *mut libc::c_void) -> *mut u8 {
    if mapping == libc::MAP_FAILED { ptr::null_mut() } else { mapping.cast() }
}

/// Zeroed memory, or null.
fn map(length: usize) -> *mut u8 {
    use libc::{MADV_HUGEPAGE, MAP_ANONYMOUS, MAP_PRIVATE, PROT_READ, PROT_WRITE};
    // SAFETY: a new anonymous mapping overlaps nothing. The advice changes no contents, and may be declined.
    unsafe {
        let block =
            or_null(libc::mmap(ptr::null_mut(), length, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
        if !block.is_null() {
            libc::madvise(block.cast(), length, MADV_HUGEPAGE);
        }
        block
    }
}

// SAFETY: `mapped_length` depends on the layout alone, and callers pass a block's own layout, so every block goes back
// to where it came from with the length that it was given. A mapping is aligned to a page and at least as long as
// was asked. All else is `System`'s, under the same contract.
unsafe impl GlobalAlloc for HugePages {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        mapped_length(layout.size(), layout.align()).map_or_else(|| unsafe { System.alloc(layout) }, map)
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        mapped_length(layout.size(), layout.align()).map_or_else(|| unsafe { System.alloc_zeroed(layout) }, map)
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        match [layout.size(), size].map(|size| mapped_length(size, layout.align())) {
            [None, None] => unsafe { System.realloc(block, layout, size) },
            [Some(old), Some(new)] => or_null(unsafe { libc::mremap(block.cast(), old, new, libc::MREMAP_MAYMOVE) }),
            _ => unsafe {
                let moved = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
                if !moved.is_null() {
                    ptr::copy_nonoverlapping(block, moved, layout.size().min(size));
                    self.dealloc(block, layout);
                }
                moved
            },
        }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        match mapped_length(layout.size(), layout.align()) {
            Some(length) => _ = unsafe { libc::munmap(block.cast(), length) },
            None => unsafe { System.dealloc(block, layout) },
        }
    }
}
