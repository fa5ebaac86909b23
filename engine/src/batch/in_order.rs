//! One task on each engine, and the answers in the order of the tasks.

use std::sync::Mutex;
use std::thread;

use crossbeam_channel::bounded;

use crate::{Engine, Stop};

/// How far the engines may run ahead of a slow task, which bounds the answers held back.
const MAX_PENDING: usize = 4096;

/// Has each of `engines`, on a thread of its own, `answer` one task after another. `take` is
/// called on this thread with each answer, as soon as it has had those of all earlier tasks.
///
/// No task is begun once `halt` is raised, but those under way are still answered. An error from
/// `take` raises `halt`, so searches that watch it end at once.
pub fn side_by_side<Task, Answer: Send, Error>(
    engines: &mut [Engine],
    tasks: impl IntoIterator<Item = Task, IntoIter: Send>,
    halt: &Stop,
    answer: impl Fn(&mut Engine, Task) -> Answer + Sync,
    mut take: impl FnMut(Answer) -> Result<(), Error>,
) -> Result<(), Error> {
    let (tasks, answer) = (&Mutex::new(tasks.into_iter().fuse()), &answer);
    thread::scope(|scope| {
        let (pending, slots) = bounded(MAX_PENDING);
        for engine in engines {
            let pending = pending.clone();
            let next = move || {
                // The slot is queued under the lock, so slots are in the order of the tasks.
                let mut tasks = tasks.lock().ok().filter(|_| !halt.is_raised())?;
                let (task, (reply, slot)) = (tasks.next()?, bounded(1));
                pending.send(slot).ok().map(|()| (task, reply))
            };
            scope.spawn(move || {
                while let Some((task, reply)) = next()
                    && reply.send(answer(engine, task)).is_ok()
                {}
            });
        }
        drop(pending);
        let taken = slots.into_iter().try_for_each(|slot| match slot.recv() {
            Ok(answer) => take(answer).map_err(Some),
            // Its thread has panicked, which the scope passes on once the others have ended.
            Err(_) => Err(None),
        });
        taken.or_else(|error| {
            halt.raise();
            error.map_or(Ok(()), Err)
        })
    })
}
