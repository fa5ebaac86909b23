//! The engine joins a job object, which kills its members when its last handle closes.

use std::io;
use std::os::windows::io::AsRawHandle;
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};

use win32job::{ExtendedLimitInfo, Job};

/// A group of its own keeps the console's Ctrl-C from the engine.
const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

/// Kills the engine's job when dropped.
pub(crate) struct ProcessGroup {
    _job: Job,
}

impl ProcessGroup {
    pub(crate) fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
        let mut engine = command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?;
        job.assign_process(engine.as_raw_handle() as isize).inspect_err(|_| _ = engine.kill())?;
        Ok((engine, Self { _job: job }))
    }
}
