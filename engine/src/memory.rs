//! Large zeroed arrays on huge pages, how much memory there is for them, and quick ways to read them.

#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};
use std::ptr::NonNull;

use bytemuck::Zeroable;

#[cfg(not(target_family = "wasm"))]
mod system {
    pub type Block = memmap2::MmapMut;

    /// A huge page can begin only at a multiple of its size.
    pub const ALIGNMENT: usize = 2 << 20;

    pub fn zeroed(bytes: usize) -> Option<Block> {
        let block = Block::map_anon(bytes).ok()?;
        #[cfg(target_os = "linux")]
        block.advise(memmap2::Advice::HugePage).ok();
        Some(block)
    }

    /// The machine's memory, or the container's limit if that is less.
    pub fn megabytes_available() -> usize {
        let mut system = sysinfo::System::new();
        system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
        let bytes = match system.total_memory() {
            // The system will not say, and asking for its limits would panic.
            0 => 1 << 30,
            all => system.cgroup_limits().map_or(all, |limits| limits.total_memory),
        };
        usize::try_from(bytes).unwrap_or(usize::MAX) >> 20
    }
}

#[cfg(target_family = "wasm")]
mod system {
    pub type Block = Vec<u8>;

    /// A cache line.
    pub const ALIGNMENT: usize = 64;

    pub fn zeroed(bytes: usize) -> Option<Block> {
        bytemuck::try_zeroed_vec(bytes).ok()
    }

    /// A browser does not say, and a block takes all its memory at once.
    pub fn megabytes_available() -> usize {
        256
    }
}

pub(crate) use system::megabytes_available;

/// A zeroed slice whose pages the system supplies on first use, as huge pages where it can:
/// random access to a large table otherwise misses the TLB every time. It starts on a cache
/// line, so items of 64 bytes never straddle cache lines.
pub struct Pages<T> {
    items: NonNull<[T]>,
    /// Holds the items, and gives their pages back when it is dropped.
    _block: system::Block,
}

// SAFETY: `Pages` owns its items, like a `Box<[T]>`.
unsafe impl<T: Send> Send for Pages<T> {}
// SAFETY: as above.
unsafe impl<T: Sync> Sync for Pages<T> {}

impl<T: Zeroable> Pages<T> {
    /// `len` zeroed items, or `None` if the system refuses the memory.
    pub fn zeroed(len: usize) -> Option<Self> {
        const { assert!(align_of::<T>() <= system::ALIGNMENT && !std::mem::needs_drop::<T>()) };
        let bytes = len.checked_mul(size_of::<T>())?;
        let mut block = system::zeroed(bytes.checked_add(system::ALIGNMENT)?)?;
        let padding = block.as_ptr().addr().wrapping_neg() % system::ALIGNMENT;
        let start = NonNull::from(&mut block[padding..]).cast();
        Some(Self { items: NonNull::slice_from_raw_parts(start, len), _block: block })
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

/// Indices of items of type `T`, kept as offsets in bytes. One vector instruction scales many of them,
/// which leaves each look-up a single load.
#[derive(Clone, Copy, Zeroable)]
#[zeroable(bound = "")]
#[repr(C, align(64))]
pub struct Offsets<T, const N: usize>([u32; N], PhantomData<T>);

impl<T, const N: usize> Offsets<T, N> {
    #[inline(always)]
    pub fn new(indices: [u16; N]) -> Self {
        const { assert!(size_of::<T>() <= 1 << 16) };
        let mut offsets = [0; N];
        for (offset, index) in offsets.iter_mut().zip(indices) {
            *offset = u32::from(index) * size_of::<T>() as u32;
        }
        Self(offsets, PhantomData)
    }

    #[cfg(feature = "tuning")]
    pub fn index(&self, number: usize) -> usize {
        self.0[number] as usize / size_of::<T>()
    }

    /// The one of the `items` that index `number` selects.
    #[inline(always)]
    pub fn select<'a>(&self, number: usize, items: &'a [T]) -> &'a T {
        assert!(items.len() > usize::from(u16::MAX));
        // SAFETY: each offset is that of an item whose index fits in 16 bits.
        unsafe { &*items.as_ptr().byte_add(self.0[number] as usize) }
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
