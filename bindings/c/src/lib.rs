//! The api's commands for C. `outflank.h` is generated from this file, comments included.

#![expect(unsafe_code, reason = "this is the C interface")]

use std::ffi::{CStr, CString, c_char, c_void};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr;
use std::sync::{Mutex, TryLockError};

use outflank_api::player::Stop;
use outflank_api::{Session, outcome};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const BROKEN: &str = "an internal error has ended this session";

/// An engine with its book, base of games and exercise. It runs one command at a time, on the
/// caller's thread and its own helpers.
pub struct OutflankSession(Mutex<Session>);

/// A signal that ends commands early. It is never lowered.
pub struct OutflankStop(Stop);

/// Is given each event of a command as JSON, which is valid until it returns. It is called on the
/// thread that called `outflank_run`, and must not throw or jump out.
pub type OutflankObserver =
    Option<unsafe extern "C" fn(event: *const c_char, context: *mut c_void)>;

/// Starts a session. `setup` is NULL or JSON such as `{"threads":1,"hash_mb":64,"seed":7}`.
///
/// On failure it returns NULL and, unless `error` is NULL, leaves the reason there, which is to be
/// given to `outflank_free`.
///
/// # Safety
/// `setup` is NULL or a C string, and `error` is NULL or can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn outflank_open(
    setup: *const c_char,
    error: *mut *mut c_char,
) -> *mut OutflankSession {
    // SAFETY: the caller promises both.
    let (setup, error) = unsafe { (text(setup), error.as_mut()) };
    let open = || Session::from_json(setup?.unwrap_or("{}")).map_err(|why| why.to_string());
    let (session, why) = match without_panic(open) {
        Ok(session) => (Box::into_raw(Box::new(OutflankSession(session.into()))), None),
        Err(why) => (ptr::null_mut(), Some(why)),
    };
    if let Some(error) = error {
        *error = why.map_or(ptr::null_mut(), |why| c_string(&why).into_raw());
    }
    session
}

/// Runs a command such as `{"command":"describe","position":{}}`, and returns `{"reply":...}` or
/// `{"refused":"why"}`, which is to be given to `outflank_free`. All text is UTF-8.
///
/// `stop` and `observer` may be NULL. `context` is passed on to `observer`.
///
/// # Safety
/// `command` is NULL or a C string. `session` and `stop` are NULL or stay open until it returns.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn outflank_run(
    session: *const OutflankSession,
    command: *const c_char,
    stop: *const OutflankStop,
    observer: OutflankObserver,
    context: *mut c_void,
) -> *mut c_char {
    // SAFETY: the caller promises all three.
    let (session, command, stop) = unsafe { (session.as_ref(), text(command), stop.as_ref()) };
    let mut report = |event: &str| {
        if let Some(observer) = observer {
            // SAFETY: the text outlives the call, and the context is the caller's own.
            unsafe { observer(c_string(event).as_ptr(), context) };
        }
    };
    let reply = without_panic(|| {
        let session = session.ok_or("the session is NULL")?.0.try_lock();
        let mut session = session.map_err(|why| match why {
            TryLockError::WouldBlock => "the session is running another command",
            TryLockError::Poisoned(_) => BROKEN,
        })?;
        let stop = stop.map(|stop| stop.0.clone()).unwrap_or_default();
        let command = command?.ok_or("the command is NULL")?;
        session.run_json(command, &stop, &mut report).map_err(|why| why.to_string())
    });
    c_string(&outcome(reply)).into_raw()
}

/// Ends a session.
///
/// # Safety
/// `session` is NULL, or is open and runs no command.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn outflank_close(session: *mut OutflankSession) {
    if !session.is_null() {
        // SAFETY: it came from `outflank_open`, and the caller gives it up.
        let session = unsafe { Box::from_raw(session) };
        _ = catch_unwind(AssertUnwindSafe(|| drop(session)));
    }
}

/// Frees a text that this library has returned.
///
/// # Safety
/// `text` is NULL, or such a text, unchanged and not yet freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn outflank_free(text: *mut c_char) {
    if !text.is_null() {
        // SAFETY: it came from `CString::into_raw`, and the caller gives it up.
        drop(unsafe { CString::from_raw(text) });
    }
}

/// A stop that is not raised, which is to be given to `outflank_stop_free`.
#[unsafe(no_mangle)]
pub extern "C" fn outflank_stop_new() -> *mut OutflankStop {
    Box::into_raw(Box::new(OutflankStop(Stop::new())))
}

/// Has each command with this stop reply with what it has found so far. Any thread may call it, and
/// so may an observer, but not a signal handler.
///
/// # Safety
/// `stop` is NULL or has not been freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn outflank_stop_raise(stop: *const OutflankStop) {
    // SAFETY: the caller promises it.
    if let Some(OutflankStop(stop)) = unsafe { stop.as_ref() } {
        stop.raise();
    }
}

/// Frees a stop.
///
/// # Safety
/// `stop` is NULL, or has not been freed and is in no call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn outflank_stop_free(stop: *mut OutflankStop) {
    if !stop.is_null() {
        // SAFETY: it came from `outflank_stop_new`, and the caller gives it up.
        drop(unsafe { Box::from_raw(stop) });
    }
}

/// A panic that reached C would end the caller's program.
fn without_panic<T>(work: impl FnOnce() -> Result<T, String>) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(BROKEN.into()))
}

/// # Safety
/// `pointer` is null, or a C string that outlives `'a`.
unsafe fn text<'a>(pointer: *const c_char) -> Result<Option<&'a str>, String> {
    // SAFETY: the caller promises it.
    let bytes = (!pointer.is_null()).then(|| unsafe { CStr::from_ptr(pointer) });
    bytes.map(CStr::to_str).transpose().map_err(|why| format!("the text is not UTF-8: {why}"))
}

/// JSON escapes a zero byte, but a reason may quote one.
fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\\0")).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_panic_becomes_a_refusal() {
        assert_eq!(super::without_panic::<()>(|| panic!("a fault")), Err(super::BROKEN.into()));
    }
}
