//! Ties an engine, and all that it starts, to the life of this process.
//!
//! A destructor does not run after `kill -9`, so each system relies on what the kernel does
//! for a dead process: it closes its handles.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

pub(super) use system::ProcessGroup;
