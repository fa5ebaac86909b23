//! `outflank app`: serves the pages in `web/`, and runs their commands on the native engine.

mod gate;
mod inputs;
mod pages;
mod socket;
#[cfg(debug_assertions)]
mod web;

use std::io::{self, ErrorKind, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, bail};
use axum::Router;
use axum::body::Bytes;
use axum::http::header::CONTENT_TYPE;
use axum::routing::get;
use axum::serve::ListenerExt;

use crate::exit::{self, Status};
use crate::options::EngineOptions;
use crate::{book_file, interrupt};
use gate::Gate;

/// A browser keeps what a page stores by its port, so the first of these that is free is taken.
const USUAL_PORTS: RangeInclusive<u16> = 8864..=8883;

pub const EXAMPLES: &str = "\
Examples:
  outflank app
  outflank app my.ggf
  outflank app --no-open --port 9000";

#[derive(clap::Args)]
pub struct Args {
    /// What to open: a file, folder or archive, - for standard input, or a transcript or board
    #[arg(value_name = "INPUT")]
    inputs: Vec<PathBuf>,

    /// The port to listen on, or 0 for any. The browser keeps each port's games apart [default: 8864]
    #[arg(long, value_name = "N")]
    port: Option<u16>,

    /// Only print the address
    #[arg(long)]
    no_open: bool,

    #[command(flatten)]
    engine: EngineOptions,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    interrupt::exit_on_ctrl_c()?;
    // A book that is missing is better reported here than in the page.
    args.engine.open_book(book_file::open)?;
    let mut status = Status::Done;
    let inputs = Bytes::from(inputs::to_json(args.inputs, &mut status));
    let listener = listen(args.port)?;
    let gate = Arc::new(Gate::new(listener.local_addr()?.port())?);
    writeln!(io::stdout(), "{}", gate.address())?;
    if !args.no_open {
        let address = gate.address_for_once();
        // Some browsers do not return until they are closed.
        std::thread::spawn(move || {
            open::that(address).inspect_err(|_| exit::warn("open that address in a browser"))
        });
    }

    let routes = Router::new()
        .route("/api/session/{size}", get(socket::open))
        .route("/api/inputs", get(([(CONTENT_TYPE, "application/json")], inputs)))
        .route("/api/threads", get(args.engine.threads().to_string()))
        .fallback(get(pages::serve))
        .layer(axum::middleware::from_fn_with_state(gate, gate::guard))
        .with_state(args.engine);
    serve(listener, routes)?;
    Ok(status)
}

fn listen(port: Option<u16>) -> anyhow::Result<TcpListener> {
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    if let Some(port) = port {
        return bind(port).with_context(|| format!("cannot listen on port {port}"));
    }
    let (first, last) = USUAL_PORTS.into_inner();
    for port in USUAL_PORTS {
        let listener = match bind(port) {
            Err(error) if error.kind() == ErrorKind::AddrInUse => continue,
            listener => listener.with_context(|| format!("cannot listen on port {port}"))?,
        };
        if port != first {
            exit::warn(format_args!(
                "port {first} is in use, so this is port {port}, whose games the browser keeps \
                 apart. To come back to them: outflank app --port {port}"
            ));
        }
        return Ok(listener);
    }
    bail!("ports {first} to {last} are in use: choose another with --port")
}

fn serve(listener: TcpListener, routes: Router) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let listener = tokio::net::TcpListener::from_std(listener)?;
        // Otherwise a reply that follows an event waits 40 ms for that to be acknowledged.
        axum::serve(listener.tap_io(|stream| _ = stream.set_nodelay(true)), routes).await
    })
}
