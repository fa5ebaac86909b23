//! The engine joins a job object, which kills its members when its last handle closes.

#![allow(unsafe_code)]

use std::io;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::ptr;

use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectExtendedLimitInformation,
    SetInformationJobObject,
};
use windows_sys::Win32::System::Threading::CREATE_NEW_PROCESS_GROUP;

/// Kills the engine's job when dropped.
pub(in crate::driver) struct Leash {
    job: OwnedHandle,
}

impl Leash {
    pub(in crate::driver) fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        let leash = Self::new()?;
        // A group of its own keeps the console's Ctrl-C from the engine.
        let mut engine = command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?;
        // SAFETY: both handles are open, since their owners are alive.
        if unsafe { AssignProcessToJobObject(leash.job.as_raw_handle(), engine.as_raw_handle()) }
            == 0
        {
            let cause = io::Error::last_os_error();
            let _ = engine.kill();
            return Err(cause);
        }
        Ok((engine, leash))
    }

    fn new() -> io::Result<Self> {
        // SAFETY: null asks for default security and no name.
        let handle = unsafe { CreateJobObjectW(ptr::null(), ptr::null()) };
        if handle.is_null() {
            return Err(io::Error::last_os_error());
        }
        // SAFETY: the handle is open and nothing else owns it.
        let job = unsafe { OwnedHandle::from_raw_handle(handle) };

        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
        let (class, size) = (JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
        // SAFETY: the pointer and the size are those of a live structure of the class named.
        if unsafe { SetInformationJobObject(handle, class, (&raw const limits).cast(), size) } == 0
        {
            return Err(io::Error::last_os_error());
        }
        Ok(Self { job })
    }
}
