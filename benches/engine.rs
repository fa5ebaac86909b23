//! Speed of the engine's parts, on each instruction set that this processor has.

#![allow(missing_docs, reason = "criterion's macros define public functions")]

use std::hint::black_box;

use criterion::{BatchSize, Criterion, Throughput, criterion_group, criterion_main};
use outflank_engine::{Board, Engine, InstructionSet, Limits, Options, Random, perft};

/// `count` positions with this many empty squares and a move to play, from seeded random games.
fn positions(empties: u32, count: usize) -> Vec<Board> {
    let mut random = Random::new(u64::from(empties));
    let mut play_out = || {
        let mut board = Board::START;
        while board.empties() > empties {
            board = board.play(random.choose(board.moves().into_iter())?.into())?;
        }
        (!board.moves().is_empty()).then_some(board)
    };
    std::iter::repeat_with(&mut play_out).flatten().take(count).collect()
}

fn engine(instructions: InstructionSet) -> Engine {
    Engine::new(Options::new().threads(1).hash_mb(4).instructions(instructions)).unwrap()
}

/// The kernels are reached through `perft`: one ply generates moves, and two also flip for each.
fn kernels(criterion: &mut Criterion) {
    let boards = positions(30, 1000);
    let moves: usize = boards.iter().map(|board| board.moves().len()).sum();
    for (name, plies, elements) in
        [("move generation", 1, boards.len()), ("flip and reply", 2, moves)]
    {
        let mut group = criterion.benchmark_group(name);
        group.throughput(Throughput::Elements(elements as u64));
        for set in InstructionSet::available() {
            let count = |&board| perft(black_box(board), plies, set);
            group.bench_function(set.name(), |b| b.iter(|| boards.iter().map(count).sum::<u64>()));
        }
    }
}

fn flips(criterion: &mut Criterion) {
    let with_moves = |board: Board| board.moves().into_iter().map(move |square| (board, square));
    let moves: Vec<_> = positions(30, 1000).into_iter().flat_map(with_moves).collect();
    let mut group = criterion.benchmark_group("flips");
    group.throughput(Throughput::Elements(moves.len() as u64));
    group.bench_function("portable", |b| {
        b.iter(|| {
            moves.iter().fold(0, |all, &(board, at)| all ^ black_box(board).flips(at).bits())
        });
    });
}

fn evaluation(criterion: &mut Criterion) {
    let boards = positions(30, 1000);
    let mut group = criterion.benchmark_group("evaluation");
    group.throughput(Throughput::Elements(boards.len() as u64));
    for set in InstructionSet::available() {
        let engine = engine(set);
        let evaluate = |&board| engine.evaluate(black_box(board));
        group.bench_function(set.name(), |b| b.iter(|| boards.iter().map(evaluate).max()));
    }
}

fn solving(criterion: &mut Criterion) {
    let boards = positions(14, 20);
    let solve_all = |engine: &mut Engine| -> u64 {
        boards.iter().map(|&board| engine.search(board, &Limits::new()).nodes).sum()
    };
    let mut group = criterion.benchmark_group("solving 14 empties");
    group.throughput(Throughput::Elements(boards.len() as u64)).sample_size(20);
    for set in InstructionSet::available() {
        group.bench_function(set.name(), |b| {
            b.iter_batched_ref(|| engine(set), solve_all, BatchSize::PerIteration);
        });
    }
}

criterion_group!(benches, kernels, flips, evaluation, solving);
criterion_main!(benches);
