//! A test engine that takes its first legal move, and misbehaves on request.
//!
//! | Option | Effect |
//! |---|---|
//! | `proto=gtp` | Speaks GTP in place of NBoard |
//! | `style=last` | Takes its last legal move |
//! | `think=MS` | Sleeps before each move |
//! | `passes=explicit` | In GTP, refuses to play on until it is told of a pass |
//! | `fault=KIND` | Misbehaves at its third move |
//! | `once=FILE` | Misbehaves only if it can create this file |
//! | `log=FILE` | Appends each command |
//! | `lock=FILE` | Shares a lock on this file for as long as it lives |

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Write};
use std::process::{self, Command};
use std::time::Duration;
use std::{env, thread};

use outflank_engine::{Color, Move, Position};
use outflank_records::ggf;

struct Puppet<'a> {
    options: HashMap<&'a str, &'a str>,
    position: Position,
    moves_made: usize,
}

pub fn run(options: &[String]) {
    let options = options.iter().map(|option| option.split_once('=').unwrap()).collect();
    let mut puppet = Puppet { options, position: Position::START, moves_made: 0 };
    let append = |path| File::options().create(true).append(true).open(path).unwrap();
    let lock = puppet.options.get("lock").map(|path| File::open(path).unwrap());
    lock.iter().for_each(|file| file.lock_shared().unwrap());
    match puppet.option("fault") {
        "no-weights" => {
            let (file, folder) = (env::var("WEIGHTS").unwrap(), env::current_dir().unwrap());
            eprintln!("no {file} in {}", folder.file_name().unwrap().display());
            process::exit(3);
        }
        "orphan" => {
            File::create(puppet.option("ready")).unwrap();
            hang();
        }
        _ => println!("Puppet 1.0, a banner that no protocol asks for"),
    }

    let mut log = puppet.options.get("log").map(append);
    for line in io::stdin().lines().map_while(Result::ok) {
        log.iter_mut().for_each(|log| log.write_all(format!("{line}\n").as_bytes()).unwrap());
        let (command, rest) = line.split_once(' ').unwrap_or((&line, ""));
        match (command, puppet.option("proto")) {
            ("quit", _) => break,
            (_, "gtp") => print!("{}\r\n\r\n", puppet.gtp(command, rest)),
            _ => puppet.nboard(command, rest),
        }
    }
}

impl Puppet<'_> {
    fn option(&self, name: &str) -> &str {
        self.options.get(name).unwrap_or(&"")
    }

    fn nboard(&mut self, command: &str, rest: &str) {
        match (command, rest.strip_prefix("game ")) {
            ("set", Some(game)) => {
                self.position = ggf::parse(game).unwrap().game.position();
                self.moves_made = 0;
            }
            ("move", _) => {
                self.position = self.position.play(ggf::parse_move(rest).unwrap().0).unwrap();
            }
            ("ping", _) if self.option("fault") == "deaf" && self.moves_made > 0 => {}
            // An answer that precedes the pong belongs to an earlier request.
            ("ping", _) => println!("=== A1\npong {rest}"),
            ("go", _) => println!("status thinking\n=== {}/1.50/99", self.think()),
            _ => {}
        }
    }

    fn gtp(&mut self, command: &str, rest: &str) -> String {
        let (color, square) = rest.split_once(' ').unwrap_or((rest, ""));
        if matches!(command, "play" | "genmove") {
            let color = if color == "black" { Color::Black } else { Color::White };
            if self.option("passes") != "explicit" {
                self.position = self.position.after_forced_pass();
            }
            if color != self.position.side_to_move() {
                return "? out of turn".into();
            }
        }
        let answer = match command {
            "protocol_version" | "boardsize" => return "= 2".into(),
            "clear_board" => {
                (self.position, self.moves_made) = (Position::START, 0);
                return "=".into();
            }
            "play" if self.option("fault") == "refuse" => return "? illegal move".into(),
            "play" => square.to_string(),
            "genmove" => self.think(),
            _ => return "? unknown command".into(),
        };
        if let Ok(Ok(position)) = answer.parse().map(|turn: Move| self.position.play(turn)) {
            self.position = position;
        }
        format!("= {}", answer.to_uppercase())
    }

    fn think(&mut self) -> String {
        thread::sleep(Duration::from_millis(self.option("think").parse().unwrap_or(0)));
        self.moves_made += 1;
        if self.moves_made == 3
            && self.options.get("once").is_none_or(|path| File::create_new(path).is_ok())
            && let Some(answer) = self.misbehave()
        {
            return answer;
        }
        let mut moves = self.position.board().moves().into_iter();
        let square = if self.option("style") == "last" { moves.next_back() } else { moves.next() };
        square.expect("the referee passes for an engine").to_string()
    }

    fn misbehave(&self) -> Option<String> {
        Some(match self.option("fault") {
            "crash" => {
                eprintln!("out of [cheese]");
                process::exit(42);
            }
            "hang" => hang(),
            "flood" => loop {
                println!("status still thinking");
            },
            "breed" => {
                let kept = ["lock", "ready"].map(|name| format!("{name}={}", self.option(name)));
                let mut child = Command::new(env::current_exe().unwrap());
                child.args(["as-puppet", "fault=orphan"]).args(kept).status().unwrap();
                hang()
            }
            "occupied" => "d4".into(),
            "pass" => "pass".into(),
            "garbage" => "z9];)\u{1b}".into(),
            "overlong" => "a1 ".repeat(1 << 19),
            "resign" => "resign".into(),
            _ => return None,
        })
    }
}

/// Ignores even the end of input.
fn hang() -> ! {
    loop {
        thread::park();
    }
}
