//! The heap on Linux: glibc's, in small pages, until a command asks for mimalloc's, in huge ones.
//!
//! A short job spends much of its time on memory that it touches for the first time, and glibc touches the least. A
//! virtual machine that gives free memory back to its host may also take longer to fetch one huge page than such a job
//! takes. In a long job mimalloc and huge pages win.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use mimalloc::MiMalloc;
use rustix::thread::{disable_transparent_huge_pages, transparent_huge_pages_are_disabled};

#[global_allocator]
static HEAP: Heap = Heap;
/// It is set while there is one thread, and never cleared.
static IS_LARGE: AtomicBool = AtomicBool::new(false);
static HAD_HUGE_PAGES: AtomicBool = AtomicBool::new(false);

unsafe extern "C" {
    /// What mimalloc's constructor calls, which `.cargo/config.toml` leaves out. A second call does nothing.
    fn _mi_auto_process_init();
}

/// Call this, and then what it returns to enlarge the heap, before any thread is started.
pub fn start() -> fn() {
    HAD_HUGE_PAGES.store(transparent_huge_pages_are_disabled() == Ok(false), Relaxed);
    let _ = disable_transparent_huge_pages(true);
    // Freed memory is used again, not given back and fetched anew. glibc raises its first two limits as far by itself.
    let settings = [(libc::M_MMAP_THRESHOLD, 32 << 20), (libc::M_TRIM_THRESHOLD, 64 << 20), (libc::M_TOP_PAD, 8 << 20)];
    for (setting, bytes) in settings {
        // SAFETY: no other thread exists yet, so none is allocating.
        unsafe { libc::mallopt(setting, bytes) };
    }
    enlarge
}

fn enlarge() {
    if HAD_HUGE_PAGES.load(Relaxed) {
        let _ = disable_transparent_huge_pages(false);
    }
    // SAFETY: mimalloc has given out nothing yet.
    unsafe { _mi_auto_process_init() };
    IS_LARGE.store(true, Relaxed);
}

fn is_from_mimalloc(block: *mut u8) -> bool {
    // SAFETY: it takes any address, and reads only mimalloc's own map.
    IS_LARGE.load(Relaxed) && unsafe { libmimalloc_sys::mi_any_heap_contains(block.cast()) }
}

struct Heap;

// SAFETY: each call is passed on as it came, and a block always goes back to the allocator that gave it.
unsafe impl GlobalAlloc for Heap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        unsafe { if IS_LARGE.load(Relaxed) { MiMalloc.alloc(layout) } else { System.alloc(layout) } }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        unsafe { if IS_LARGE.load(Relaxed) { MiMalloc.alloc_zeroed(layout) } else { System.alloc_zeroed(layout) } }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { if is_from_mimalloc(block) { MiMalloc.dealloc(block, layout) } else { System.dealloc(block, layout) } }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        match is_from_mimalloc(block) {
            true => unsafe { MiMalloc.realloc(block, layout, size) },
            false => unsafe { System.realloc(block, layout, size) },
        }
    }
}
