use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc;
use std::time::Duration;
use std::{iter, thread};

use outflank_engine::batch::{self, Queue, Shard, Work, side_by_side};
use outflank_engine::{Engine, EngineError, Options, Stop};

use crate::engine;

/// Tasks are numbers, of which those below 100 are small. An answer says if it was made alone.
struct Numbers;

impl Work for Numbers {
    type Task = u32;
    type Answer = (u32, bool);

    fn is_small(&self, &task: &u32) -> bool {
        task < 100
    }

    fn answer(&self, _: &mut Engine, task: u32) -> (u32, bool) {
        (task, false)
    }

    fn answer_alone(&self, _: &mut Engine, task: u32) -> (u32, bool) {
        (task, true)
    }
}

fn run(mut queue: Queue<u32>, mut take: impl FnMut((u32, bool))) {
    let options = Options::new().threads(2).hash_mb(2);
    batch::run::<_, EngineError>(&mut queue, &Numbers, options, |answer| {
        take(answer);
        Ok(())
    })
    .unwrap();
}

#[test]
fn a_stop_reaches_its_children_and_not_its_parent() {
    let parent = Stop::new();
    let (first, second) = (parent.child(), parent.child());
    first.raise();
    assert!(!parent.wait_timeout(Duration::ZERO) && !second.is_raised());
    let waiter = thread::spawn(move || second.wait());
    parent.raise();
    waiter.join().unwrap();
    assert!(parent.wait_timeout(Duration::MAX) && parent.child().is_raised());
}

#[test]
fn an_early_task_that_ends_last_is_still_answered_first() {
    let last_is_done = Stop::new();
    let answer = |_: &mut Engine, task| {
        match task {
            0 => last_is_done.wait(),
            9 => last_is_done.raise(),
            _ => {}
        }
        task
    };
    let mut answers = Vec::new();
    side_by_side(&mut [engine(1), engine(1)], 0..10, &Stop::new(), answer, |task| {
        answers.push(task);
        Ok::<(), ()>(())
    })
    .unwrap();
    assert!(answers.into_iter().eq(0..10));
}

#[test]
fn an_error_or_a_panic_halts_the_tasks_under_way() {
    let mut engines = [engine(1), engine(1)];
    let halt = Stop::new();
    let answer = |_: &mut Engine, task| (task > 0).then(|| halt.wait());
    assert_eq!(side_by_side(&mut engines, 0.., &halt, answer, |_| Err("full")), Err("full"));

    let halt = Stop::new();
    let answer = |_: &mut Engine, task| if task > 0 { halt.wait() } else { panic!("a fault") };
    let run = || side_by_side(&mut engines, 0.., &halt, answer, Ok::<(), ()>);
    assert!(catch_unwind(AssertUnwindSafe(run)).is_err());
}

#[test]
fn only_long_runs_of_small_tasks_are_spread() {
    let tasks = || (0..10).chain([100]).chain(10..13).chain([101]).chain(20..30);
    let mut answers = Vec::new();
    run(Queue::new(tasks(), &Stop::new()), |answer| answers.push(answer));
    let is_alone = |task| (10..13).contains(&task) || task >= 100;
    assert!(answers.into_iter().eq(tasks().map(|task| (task, is_alone(task)))));
}

#[test]
fn a_live_source_is_answered_before_it_asks_again_and_can_be_stopped_while_it_waits() {
    let (stop, (source, tasks)) = (Stop::new(), mpsc::channel());
    source.send(0).unwrap();
    let mut last = 0;
    run(Queue::new(tasks.into_iter(), &stop).live(true), |(task, _)| {
        last = task;
        if task < 20 { source.send(task + 1).unwrap() } else { stop.raise() }
    });
    assert_eq!(last, 20);
}

#[test]
#[should_panic(expected = "a fault")]
fn a_source_that_panics_has_not_ended() {
    Queue::<u32>::new(iter::from_fn(|| panic!("a fault")), &Stop::new()).next();
}

#[test]
fn shards_partition_a_job() {
    for parts in [1, 2, 7, 40] {
        let shards = (1..=parts).map(|part| Shard::new(part, parts).unwrap());
        let mut joined = Vec::new();
        for shard in shards {
            assert_eq!(shard.to_string().parse(), Ok(shard));
            assert!(shard.indices(30).eq((0..30).filter(|&index| shard.contains(index as u64))));
            joined.extend(shard.indices(30));
        }
        joined.sort();
        assert!(joined.into_iter().eq(0..30));
    }
    for text in ["0/3", "4/3", "1/0", "2", "a/b", "-1/2"] {
        assert!(text.parse::<Shard>().is_err(), "{text}");
    }
}
