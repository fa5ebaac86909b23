//! The network's arithmetic. Both widths give exactly the portable kernel's results.
//!
//! Each 16-bit sum becomes two input bytes in place: its clipped positive part, then its clipped
//! negative part. Four such bytes are broadcast and multiplied into every hidden unit at once.

pub(super) mod avx2;
pub(super) mod avx512;
