//! `--base`: the common replies that the reviewed lines lack.

use outflank_api::{repertoire, to_json};
use outflank_engine::Stop;
use outflank_records::{GameTree, find};
use outflank_study::{Coverage, Gap, Task};
use serde_json::json;

use super::Args;
use crate::exit::Status;
use crate::input;
use crate::tasks::Workers;

/// What to print about `trees`. A game of the base that cannot be read goes into `status`.
pub fn report(
    trees: &[GameTree],
    args: &Args,
    stop: &Stop,
    status: &mut Status,
) -> anyhow::Result<String> {
    let mut coverage = Coverage::new(trees, args.side);
    let records = input::records(input::read(args.base.clone(), args.start.position().into()));
    let records = records.take_while(|_| !stop.is_raised()).filter_map(|it| status.keep(it));
    let mut games = 0;
    for record in records.filter(|record| !find::has_program(record)) {
        coverage.add_game(&record.game);
        games += 1;
    }
    // Shares of a part of the base would mislead, and with no game nothing would seem to be lacking.
    if stop.is_raised() {
        return Ok(String::new());
    }
    anyhow::ensure!(games > 0, "--base has no game between people");

    let mut gaps = coverage.gaps();
    let tasks = gaps.iter_mut().map(|gap| gap as &mut dyn Task).collect();
    Workers::new(&args.engine, stop)?.run("Finding answers", tasks);
    let side = coverage.side();
    if args.json {
        let lacks: Vec<_> = gaps.iter().map(repertoire::Gap::from).collect();
        let side = outflank_api::values::Side::from(side);
        return Ok(to_json(&json!({"side": side, "lacks": lacks})) + "\n");
    }
    let guess = match args.side {
        Some(_) => String::new(),
        None => format!("The lines are taken for {side}'s. If they are not, give --as.\n"),
    };
    Ok(match &gaps[..] {
        [] => format!("{guess}{side}'s repertoire lacks no common reply.\n"),
        gaps => {
            let rows: String = gaps.iter().map(row).collect();
            format!(
                "{guess}Replies that {side}'s repertoire lacks, with the chance of meeting each\n\n{rows}"
            )
        }
    })
}

fn row(gap: &Gap) -> String {
    format!("{:6.1}%  {gap}\n", 100.0 * gap.chance)
}
