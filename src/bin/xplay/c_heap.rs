//! Memory for the FBX reader, which is C. In a browser there is no `malloc` but Rust's allocator.

use std::alloc::{self, Layout};
use std::ptr;

/// That of C's `max_align_t`.
const ALIGNMENT: usize = 16;

/// Never of size 0.
fn layout(size: usize) -> Option<Layout> {
    Layout::from_size_align(size.max(1), ALIGNMENT).ok()
}

#[unsafe(no_mangle)]
extern "C" fn ufbx_malloc(size: usize) -> *mut u8 {
    // SAFETY: the layout's size is not 0.
    layout(size).map_or(ptr::null_mut(), |layout| unsafe { alloc::alloc(layout) })
}

/// # Safety
///
/// `block` is null, or came from these functions with `old_size`.
#[unsafe(no_mangle)]
unsafe extern "C" fn ufbx_realloc(block: *mut u8, old_size: usize, new_size: usize) -> *mut u8 {
    match (layout(old_size), layout(new_size)) {
        _ if block.is_null() => ufbx_malloc(new_size),
        // SAFETY: `old` is the block's layout, and the new size makes a valid one.
        (Some(old), Some(new)) => unsafe { alloc::realloc(block, old, new.size()) },
        _ => ptr::null_mut(),
    }
}

/// # Safety
///
/// `block` is null, or came from these functions with `size`.
#[unsafe(no_mangle)]
unsafe extern "C" fn ufbx_free(block: *mut u8, size: usize) {
    if let Some(layout) = layout(size).filter(|_| !block.is_null()) {
        // SAFETY: it is the block's layout.
        unsafe { alloc::dealloc(block, layout) };
    }
}
