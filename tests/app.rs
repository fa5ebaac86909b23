//! The server of `outflank app`, through real HTTP and WebSocket clients.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};
use tungstenite::client::IntoClientRequest;
use tungstenite::{Message, WebSocket};

const PAGE: &str = "/host/index.js";

fn command() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_outflank"));
    command.args(["app", "--port=0", "--threads=1", "--hash=16"]);
    command
}

struct App {
    process: Child,
    host: String,
    /// `token=SECRET`
    token: String,
}

impl App {
    fn start(arguments: &[&str]) -> Self {
        Self::spawn(command().arg("--no-open").args(arguments))
    }

    fn spawn(command: &mut Command) -> Self {
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let line = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let (host, token) = line.strip_prefix("http://").unwrap().split_once("/?").unwrap();
        Self { process, host: host.into(), token: token.into() }
    }

    /// The status, and the whole response.
    fn get(&self, path: &str, headers: &[String]) -> (u16, String) {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let mut headers: String = headers.iter().map(|line| format!("{line}\r\n")).collect();
        if !headers.contains("Host:") {
            headers += &format!("Host: {}\r\n", self.host);
        }
        let request = format!("GET {path} HTTP/1.1\r\nConnection: close\r\n{headers}\r\n");
        stream.write_all(request.as_bytes()).unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        (response[9..12].parse().unwrap(), response)
    }

    fn get_with_token(&self, path: &str, headers: &[String]) -> (u16, String) {
        self.get(&format!("{path}?{}", self.token), headers)
    }

    fn connect(&self, query: &str, origin: &str) -> Option<Session> {
        let address = format!("ws://{}/api/session/full?{query}", self.host);
        let mut request = address.into_client_request().unwrap();
        request.headers_mut().insert("origin", origin.parse().unwrap());
        let stream = TcpStream::connect(&self.host).unwrap();
        Some(Session(tungstenite::client(request, stream).ok()?.0))
    }

    fn session(&self) -> Session {
        self.connect(&self.token, &format!("http://{}", self.host)).unwrap()
    }

    fn inputs(&self) -> Vec<Value> {
        let (_, response) = self.get_with_token("/api/inputs", &[]);
        serde_json::from_str(response.split_once("\r\n\r\n").unwrap().1).unwrap()
    }

    fn warnings(mut self) -> String {
        self.process.kill().unwrap();
        std::io::read_to_string(self.process.stderr.take().unwrap()).unwrap()
    }
}

impl Drop for App {
    fn drop(&mut self) {
        _ = (self.process.kill(), self.process.wait());
    }
}

struct Session(WebSocket<TcpStream>);

impl Session {
    fn send(&mut self, text: impl ToString) {
        self.0.send(Message::text(text.to_string())).unwrap();
    }

    fn next(&mut self) -> Value {
        serde_json::from_str(self.0.read().unwrap().to_text().unwrap()).unwrap()
    }

    fn outcome(&mut self) -> Value {
        std::iter::repeat_with(|| self.next()).find(|it| it.get("event").is_none()).unwrap()
    }

    fn run(&mut self, command: Value) -> Value {
        self.send(command);
        self.outcome()
    }
}

#[test]
fn the_token_opens_everything_and_its_cookie_only_the_pages() {
    let (app, other) = (App::start(&[]), App::start(&[]));
    assert!(app.host.starts_with("127.0.0.1:") && app.token.len() >= 32);
    for path in ["/", PAGE, "/api/inputs"] {
        assert_eq!(app.get(path, &[]).0, 403);
        assert_eq!(app.get(&format!("{path}?{}", other.token), &[]).0, 403);
    }
    let (status, response) = app.get_with_token(PAGE, &[]);
    assert_eq!(status, 200);
    assert!(response.contains("content-security-policy: default-src 'self';"));
    assert!(response.contains("content-type: text/javascript"));

    let cookie = response.split_once("set-cookie: ").unwrap().1.split_once(';').unwrap().0;
    let cookies = [format!("Cookie: name=Zoë; {cookie}")];
    assert_eq!(app.get(PAGE, &cookies).0, 200);
    assert_eq!(app.get("/api/inputs", &cookies).0, 403);
    assert_eq!(app.get(&format!("{PAGE}?{}", other.token), &cookies).0, 403);
    assert!(!cookie.contains(&app.token["token=".len()..]));
    assert!(app.connect("", &format!("http://{}", app.host)).is_none());
}

#[cfg(target_os = "linux")]
#[test]
fn the_browser_is_given_an_address_that_works_once() {
    use std::os::unix::fs::PermissionsExt;

    let folder = tempfile::tempdir().unwrap();
    let (opener, noted) = (folder.path().join("xdg-open"), folder.path().join("address"));
    fs::write(&opener, "#!/bin/sh\necho \"$1\" > address\n").unwrap();
    fs::set_permissions(&opener, PermissionsExt::from_mode(0o700)).unwrap();
    let app = App::spawn(command().env("PATH", folder.path()).current_dir(&folder));
    let read = |_| {
        std::thread::sleep(std::time::Duration::from_millis(20));
        fs::read_to_string(&noted).ok().filter(|line| line.ends_with('\n'))
    };
    let address = (0..1000).find_map(read).unwrap();
    let (_, path) = address.trim().split_once(&app.host).unwrap();
    assert!(!path.contains(&app.token));
    assert!(app.get(path, &[]).1.contains(&format!("location: /?{}", app.token)));
    assert_eq!(app.get(path, &[]).0, 403);
}

#[test]
fn another_host_or_origin_is_refused_even_with_the_token() {
    let app = App::start(&[]);
    let foreign = [
        "Host: example.invalid",
        "Host: localhost.example.invalid:80",
        "Origin: http://example.invalid",
        "Origin: http://127.0.0.1:1",
        "Origin: null",
    ];
    for header in foreign {
        assert_eq!(app.get_with_token(PAGE, &[header.into()]).0, 403, "{header}");
    }
    assert!(app.connect(&app.token, "http://example.invalid").is_none());
    assert_eq!(app.get_with_token(PAGE, &["Host: localhost:9000".into()]).0, 200);
}

#[test]
fn only_the_files_of_the_app_are_served() {
    let app = App::start(&[]);
    for path in ["/../Cargo.toml", "/%2e%2e/README.md", "/../docs/review.png", "/host/types.d.ts"] {
        assert_eq!(app.get_with_token(path, &[]).0, 404, "{path}");
    }
}

#[test]
fn a_solve_holds_up_no_other_session_and_a_stop_ends_only_that_solve() {
    let app = App::start(&[]);
    let (mut busy, mut free) = (app.session(), app.session());
    let position = json!({ "moves": ["f5"] });
    busy.send(json!({ "command": "solve", "position": position }));
    assert_eq!(busy.next()["event"], "analysis");
    let described = free.run(json!({ "command": "describe", "position": position }));
    assert_eq!(described["reply"]["side"], "white");

    busy.send("stop");
    assert_eq!(busy.outcome()["reply"]["kind"], "midgame");
    busy.send("stop");
    let next = json!({ "command": "analyze", "position": position, "depth": 6, "book": false });
    assert_eq!(busy.run(next)["reply"]["depth"], 6);
}

#[test]
fn a_bad_command_is_refused_and_one_past_the_limit_ends_only_its_session() {
    let app = App::start(&[]);
    let mut session = app.session();
    let refusal = session.run(json!({ "command": "describe", "position": { "moves": ["a1"] } }));
    assert!(refusal["refused"].as_str().unwrap().contains("a1 flips no disc"), "{refusal}");

    // The head of a masked text frame, which is refused before its content comes.
    let head = [&[0x81, 0xff][..], &(65_u64 << 20).to_be_bytes(), &[0; 4]].concat();
    session.0.get_mut().write_all(&head).unwrap();
    assert!(session.0.read().is_err());
    assert!(app.session().run(json!({ "command": "new_game" })).get("reply").is_some());
}

#[test]
fn inputs_of_each_kind_become_sources_and_a_missing_one_is_reported() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name, bytes: &[u8]| fs::write(folder.path().join(name), bytes).unwrap();
    fs::create_dir(folder.path().join("棋譜 2")).unwrap();
    write("棋譜 2/a.txt", b"f5d6\n");
    write("棋譜 2/b.txt", b"f5f6\n");
    write("latin.txt", b"Black: \xa3ukasz\nf5d6");
    let header = |games, names| [20, 24, 1, 1, games, 0, 0, 0, names, 0, 0xe8, 7, 8, 0, 22, 0];
    write("one.wtb", &[&header(1, 0)[..], &[0, 0, 0, 0, 0, 0, 32, 32, 56], &[0; 59]].concat());
    write("wth.jou", &[&header(0, 1)[..], b"Ada", &[0; 17]].concat());

    let arguments = ["--encoding=latin2", "latin.txt", "gone.ggf", "棋譜 2", "Tiger", "one.wtb"];
    let app = App::spawn(command().arg("--no-open").args(arguments).current_dir(&folder));
    let (inputs, mut session) = (app.inputs(), app.session());
    let names: Vec<_> = inputs.iter().map(|input| &input["name"]).collect();
    assert_eq!(names, ["latin.txt", "棋譜 2", "Tiger", "one.wtb"]);
    let mut games = |index: usize| {
        let command = json!({ "command": "read_games", "source": inputs[index]["source"] });
        session.run(command)["reply"]["games"].take()
    };
    assert_eq!(games(0)[0]["black"]["name"], "Łukasz");
    assert_eq!(games(1)[1]["nodes"][2]["move"], "f6");
    assert_eq!(games(2)[0]["nodes"][5]["move"], "c4");
    assert_eq!(games(3)[0]["black"]["name"], "Ada");
    assert!(app.warnings().contains("gone.ggf"));
}

#[test]
fn a_port_that_was_asked_for_and_is_in_use_is_an_error() {
    let app = App::start(&[]);
    let (_, port) = app.host.split_once(':').unwrap();
    let mut second = assert_cmd::Command::new(env!("CARGO_BIN_EXE_outflank"));
    let failure = second.args(["app", "--no-open", "--port", port]).assert().code(1);
    let message = String::from_utf8_lossy(&failure.get_output().stderr);
    assert!(message.contains(&format!("cannot listen on port {port}")), "{message}");
}
