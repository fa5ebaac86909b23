//! Large zeroed arrays on huge pages, and prefetching.

#![allow(unsafe_code)]

use std::alloc::{Layout, alloc_zeroed, dealloc};
use std::ops::{Deref, DerefMut};
use std::ptr::NonNull;

use bytemuck::Zeroable;

const HUGE_PAGE: usize = 2 << 20;

/// A zeroed slice whose pages the system supplies on first use, as huge pages where it can:
/// random access to a large table otherwise misses the TLB every time. It starts on a page
/// boundary, so items of 64 bytes never straddle cache lines.
pub struct Pages<T> {
    allocation: NonNull<u8>,
    layout: Layout,
    items: NonNull<[T]>,
}

// SAFETY: `Pages` owns its items, like a `Box<[T]>`.
unsafe impl<T: Send> Send for Pages<T> {}
// SAFETY: as above.
unsafe impl<T: Sync> Sync for Pages<T> {}

impl<T: Zeroable> Pages<T> {
    /// `len` zeroed items, or `None` if the system refuses the memory.
    pub fn zeroed(len: usize) -> Option<Self> {
        const { assert!(align_of::<T>() <= HUGE_PAGE && !std::mem::needs_drop::<T>()) };
        let bytes = len.checked_mul(size_of::<T>())?;
        // Aligned by hand: asked for a large alignment, the allocator would touch every page.
        let layout = Layout::from_size_align(bytes.checked_add(HUGE_PAGE)?, 1).ok()?;
        // SAFETY: the layout is not empty.
        let allocation = NonNull::new(unsafe { alloc_zeroed(layout) })?;
        let padding = allocation.addr().get().wrapping_neg() % HUGE_PAGE;
        // SAFETY: the padding is less than the extra page, so `bytes` more are still inside.
        let start = unsafe { allocation.add(padding) };
        // SAFETY: the range is ours, and the advice does not change its contents.
        #[cfg(target_os = "linux")]
        unsafe {
            libc::madvise(start.as_ptr().cast(), bytes, libc::MADV_HUGEPAGE);
        }
        Some(Self { allocation, layout, items: NonNull::slice_from_raw_parts(start.cast(), len) })
    }
}

impl<T> Deref for Pages<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: the items are aligned, initialised (`Zeroable`) and live as long as `self`.
        unsafe { self.items.as_ref() }
    }
}

impl<T> DerefMut for Pages<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as for `deref`, and `self` is borrowed exclusively.
        unsafe { self.items.as_mut() }
    }
}

impl<T> Drop for Pages<T> {
    fn drop(&mut self) {
        // SAFETY: this is the pointer and layout of our allocation.
        unsafe { dealloc(self.allocation.as_ptr(), self.layout) }
    }
}

/// Starts loading `item` into the cache.
#[inline(always)]
pub fn prefetch<T>(item: &T) {
    let address = std::ptr::from_ref(item);
    // SAFETY: every x86-64 processor has SSE, and a prefetch changes nothing.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
    // SAFETY: every ARMv8 processor has this instruction, and it changes nothing.
    #[cfg(target_arch = "aarch64")]
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
    let _ = address;
}
