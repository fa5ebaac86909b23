//! A scripted server on loopback, which speaks as the real one was seen to.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use outflank_engine::{Color, Game, Move, Position, Square};
use outflank_records::{Record, ggf, transcript};
use tempfile::TempDir;

pub const PASSWORD: &str = "tr0ub4dor";
/// Turns a hang into a failure. No test depends on speed.
const PATIENCE: Duration = Duration::from_secs(60);

/// `outflank ggs`, logged in as `ada`, with the socket that it connects to.
pub struct Engine {
    listener: TcpListener,
    child: Option<Child>,
    folder: TempDir,
}

/// What the engine left behind.
pub struct Outcome {
    pub code: Option<i32>,
    pub output: String,
    pub errors: String,
    pub log: String,
    pub games: Vec<Record>,
}

/// A small engine with no book, whatever the environment says.
pub fn outflank(address: &str, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_outflank"));
    for (name, _) in
        std::env::vars_os().filter(|it| it.0.as_encoded_bytes().starts_with(b"OUTFLANK_"))
    {
        command.env_remove(name);
    }
    command.args(["ggs", address, "--login", "ada", "--threads", "1", "--hash", "1", "--no-book"]);
    command.args(arguments).env("OUTFLANK_GGS_PASSWORD", PASSWORD).env("OUTFLANK_LEVEL", "2");
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

impl Engine {
    pub fn start(arguments: &[&str]) -> Self {
        Self::start_with(arguments, "")
    }

    /// Has a shell run `setup` first, unless that is empty.
    pub fn start_with(arguments: &[&str], setup: &str) -> Self {
        let (listener, folder) =
            (TcpListener::bind("127.0.0.1:0").unwrap(), TempDir::new().unwrap());
        listener.set_nonblocking(true).unwrap();
        let mut command = outflank(&listener.local_addr().unwrap().to_string(), arguments);
        command.args(["--out", "games.ggf", "--log", "log"]);
        if !setup.is_empty() {
            let mut shell = Command::new("sh");
            shell.args(["-c", &format!("{setup}; exec \"$0\" \"$@\"")]).arg(command.get_program());
            shell.args(command.get_args()).stdout(Stdio::piped()).stderr(Stdio::piped());
            shell.envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
            command = shell;
        }
        command.current_dir(&folder);
        Self { listener, child: Some(command.spawn().unwrap()), folder }
    }

    /// Waits for a connection, and takes its name and password.
    pub fn greet(&mut self) -> Connection {
        let began = Instant::now();
        let socket = loop {
            assert_eq!(self.child.as_mut().unwrap().try_wait().unwrap(), None, "the engine left");
            match self.listener.accept() {
                Ok((socket, _)) => break socket,
                Err(_) if began.elapsed() < PATIENCE => {
                    std::thread::sleep(Duration::from_millis(5))
                }
                Err(error) => panic!("the engine did not connect: {error}"),
            }
        };
        socket.set_nonblocking(false).unwrap();
        socket.set_nodelay(true).unwrap();
        socket.set_read_timeout(Some(PATIENCE)).unwrap();
        let mut connection = Connection(BufReader::new(socket));
        connection.write("\nA banner\n\n: Enter login (yours, or one you'd like to use).\n");
        assert_eq!(connection.line(), "ada");
        connection.write(": Enter your password.\n");
        assert_eq!(connection.line(), PASSWORD);
        connection
    }

    /// Lets the engine in, and answers its question about stored matches with `rows`.
    pub fn admit(&mut self, rows: &str) -> Connection {
        let mut connection = self.greet();
        connection.write("READY\n: + /os 1\nREADY\n");
        while connection.line() != "tell /os stored" {}
        connection.send(&format!("/os: stored {} ada{rows}", rows.matches('|').count()));
        connection
    }

    pub fn finish(mut self) -> Outcome {
        let result = self.child.take().unwrap().wait_with_output().unwrap();
        let file = |name| std::fs::read_to_string(self.folder.path().join(name)).unwrap();
        Outcome {
            code: result.status.code(),
            output: String::from_utf8(result.stdout).unwrap(),
            errors: String::from_utf8(result.stderr).unwrap(),
            log: file("log"),
            games: file("games.ggf").lines().map(|line| ggf::parse(line).unwrap()).collect(),
        }
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        if let Some(mut child) = self.child.take() {
            child.kill().ok();
            child.wait().ok();
        }
    }
}

pub struct Connection(BufReader<TcpStream>);

impl Connection {
    pub fn write(&mut self, text: &str) {
        self.0.get_mut().write_all(text.replace('\n', "\r\n").as_bytes()).unwrap();
    }

    pub fn send(&mut self, message: &str) {
        self.write(&format!("\n\x07{message}\nREADY\n"));
    }

    /// The next line that is not a keep-alive.
    pub fn line(&mut self) -> String {
        let began = Instant::now();
        while began.elapsed() < PATIENCE {
            let mut line = String::new();
            assert_ne!(self.0.read_line(&mut line).unwrap(), 0, "the engine hung up");
            match line.trim_end_matches('\n') {
                "" => self.write("READY\n"),
                line => return line.into(),
            }
        }
        panic!("the engine has nothing to say");
    }

    /// The game and the move of the next line, which must be a move.
    pub fn played(&mut self) -> (String, Move) {
        let line = self.line();
        let (game, turn) =
            line.strip_prefix("tell /os play ").and_then(|it| it.split_once(' ')).expect(&line);
        let (turn, note) = ggf::parse_move(turn).unwrap();
        assert!(note.eval.is_some() && note.time.is_some(), "{line}");
        (game.into(), turn)
    }

    /// Makes one move on `table`: the engine's, or else the first legal one.
    pub fn step(&mut self, table: &mut Table) {
        let turn = match table.is_engines_turn() {
            true => {
                let (game, turn) = self.played();
                assert_eq!(game, table.id);
                turn
            }
            false => table.first_move(),
        };
        self.send(&table.play(turn));
    }

    pub fn play_out(&mut self, table: &mut Table) {
        while !table.is_over() {
            self.step(table);
        }
    }

    /// Ends match `.1` with `score` for `bea`, after which the engine must leave.
    pub fn end(mut self, score: impl std::fmt::Display) {
        self.send(&format!("/os: - match .1 1720 bea 1720 ada 8 R {score:+.2}  .4711"));
        assert_eq!(self.line(), "quit");
    }
}

/// A game between the engine and `bea`.
pub struct Table {
    pub id: &'static str,
    pub game: Game,
    engine: Color,
    /// The main time that the engine is shown.
    pub clock: &'static str,
}

impl Table {
    pub fn new(id: &'static str, engine: Color, moves: &str) -> Self {
        Self { id, game: transcript::parse(moves).unwrap(), engine, clock: "05:00" }
    }

    pub fn is_over(&self) -> bool {
        self.game.position().board().is_over()
    }

    pub fn is_engines_turn(&self) -> bool {
        self.game.position().side_to_move() == self.engine
    }

    pub fn first_move(&self) -> Move {
        self.game.position().board().moves().into_iter().next().map_or(Move::Pass, Move::Place)
    }

    pub fn beas_score(&self) -> f64 {
        self.game.position().final_score(!self.engine).into()
    }

    /// Gives the update.
    pub fn play(&mut self, turn: Move) -> String {
        self.game.play(turn).unwrap();
        let last = self.move_line(self.game.moves().len());
        format!("/os: update {} 8 K?{last}{}", self.id, self.scene(self.game.position()))
    }

    pub fn join(&self) -> String {
        let count = self.game.moves().len();
        let past = match count {
            0 => "\n|  0: PASS".into(),
            _ => {
                self.scene(self.game.start())
                    + &(1..=count).map(|it| self.move_line(it)).collect::<String>()
            }
        };
        format!(
            "/os: join {} 8 K?\n|{count} move(s){past}{}",
            self.id,
            self.scene(self.game.position())
        )
    }

    fn move_line(&self, number: usize) -> String {
        format!(
            "\n|{number:3}: {}//0.01",
            ggf::write_move(self.game.moves()[number - 1], Default::default())
        )
    }

    fn scene(&self, position: Position) -> String {
        let symbol = |color| if color == Color::Black { '*' } else { 'O' };
        let mut text = String::new();
        for color in [Color::Black, Color::White] {
            let (name, clock) =
                if color == self.engine { ("ada", self.clock) } else { ("bea", "05:00") };
            text += &format!("\n|{name:8} (1720.0 {}) {clock},1:0//02:00,1:0", symbol(color));
        }
        text += "\n|\n|   A B C D E F G H";
        for (row, number) in Square::all().collect::<Vec<_>>().chunks(8).zip(1..) {
            let cells = row.iter().flat_map(|&at| [position.disc_at(at).map_or('-', symbol), ' ']);
            text += &format!("\n| {number} {}{number} ", cells.collect::<String>());
        }
        text + &format!("\n|   A B C D E F G H\n|\n|{} to move", symbol(position.side_to_move()))
    }
}
