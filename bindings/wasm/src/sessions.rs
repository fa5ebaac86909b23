//! Sessions of the api, by number. For each command they send its events and then its outcome.
//!
//! Where workers can share memory, each session has a thread, and all use one copy of the
//! evaluation. Elsewhere a command runs inside the call that brings it.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::sync::mpsc;
use std::thread;

use outflank_api::player::Stop;
use outflank_api::{Session, outcome};

use crate::host;

const STACK_BYTES: usize = 8 << 20;
/// A search looks at its stop every few microseconds, and a call to JavaScript costs a part of one.
const LOOKS_PER_POLL: u32 = 64;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn has_threads() -> bool;
    /// Whether the command that runs inside the present call is to stop.
    safe fn is_stopped() -> bool;
}

/// Takes a command, and runs it now or on another thread.
type Runner = Box<dyn FnMut(String, Stop)>;

thread_local! {
    /// With the stop of each one's last command.
    static SESSIONS: RefCell<BTreeMap<u32, (Runner, Stop)>> = RefCell::default();
    static LOOKS: Cell<u32> = const { Cell::new(0) };
}

/// Starts a session with the setup in the message. If that is wrong, every command is refused.
#[unsafe(no_mangle)]
extern "C" fn open_session(number: u32, length: usize) {
    let setup: String = host::receive(length);
    let runner: Runner = if has_threads() {
        let (sender, commands) = mpsc::channel();
        let work = move || {
            let mut run = runner(number, &setup);
            commands.into_iter().for_each(|(command, stop)| run(command, stop));
        };
        thread::Builder::new().stack_size(STACK_BYTES).spawn(work).expect("memory for a stack");
        Box::new(move |command, stop| _ = sender.send((command, stop)))
    } else {
        runner(number, &setup)
    };
    SESSIONS.with_borrow_mut(|all| all.insert(number, (runner, Stop::new())));
}

#[unsafe(no_mangle)]
extern "C" fn run_command(number: u32, length: usize) {
    let command = host::receive(length);
    SESSIONS.with_borrow_mut(|all| {
        if let Some((run, stop)) = all.get_mut(&number) {
            *stop = if has_threads() { Stop::new() } else { Stop::polling(poll) };
            run(command, stop.clone());
        }
    });
}

#[unsafe(no_mangle)]
extern "C" fn stop_command(number: u32) {
    SESSIONS.with_borrow(|all| all.get(&number).map(|(_, stop)| stop.raise()));
}

#[unsafe(no_mangle)]
extern "C" fn close_session(number: u32) {
    SESSIONS.with_borrow_mut(|all| all.remove(&number).map(|(_, stop)| stop.raise()));
}

fn runner(number: u32, setup: &str) -> Runner {
    let mut session = Session::from_json(setup);
    Box::new(move |command, stop| {
        let send = &mut |text: &str| host::send(number, text);
        let session = session.as_mut().map_err(|why| why.clone());
        let reply = session.and_then(|session| session.run_json(&command, &stop, send));
        send(&outcome(reply));
    })
}

fn poll() -> bool {
    LOOKS.replace(LOOKS.get().wrapping_add(1)).is_multiple_of(LOOKS_PER_POLL) && is_stopped()
}
