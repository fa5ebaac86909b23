//! Who may talk to the server: a page of its own, opened from the address that it printed.
//!
//! That address has a token, which everything under `/api/` needs. A browser cannot add it when it
//! loads the pages' files, so for those a cookie will do. The cookie has a secret of its own,
//! because a browser also sends it to other programs' ports.

use std::borrow::Cow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use axum::extract::{Request, State};
use axum::http::{HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Redirect, Response};
use constant_time_eq::constant_time_eq;

const NAMES: [&str; 2] = ["127.0.0.1", "localhost"];
const COOKIE_SECONDS: u32 = 365 * 24 * 60 * 60;

const NO_TOKEN: &str = "Open the address that `outflank app` printed, with its token.\n";
const FOREIGN: &str = "Outflank answers only its own pages.\n";

const HEADERS: [(&str, &str); 5] = [
    (
        "content-security-policy",
        "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; \
         form-action 'none'; frame-ancestors 'none'",
    ),
    ("cross-origin-resource-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "no-referrer"),
    ("cache-control", "no-store"),
];

pub struct Gate {
    port: u16,
    /// As it stands in an address: `token=SECRET`.
    token: String,
    /// As it stands in a header: `NAME=SECRET`.
    cookie: String,
    /// Like the token, and exchanged for it once.
    ticket: String,
    is_ticket_used: AtomicBool,
}

impl Gate {
    pub fn new(port: u16) -> Result<Self, getrandom::Error> {
        let secret = || -> Result<_, getrandom::Error> {
            Ok(format!("{:016x}{:016x}", getrandom::u64()?, getrandom::u64()?))
        };
        Ok(Self {
            port,
            token: format!("token={}", secret()?),
            cookie: format!("outflank-{port}={}", secret()?),
            ticket: format!("ticket={}", secret()?),
            is_ticket_used: AtomicBool::new(false),
        })
    }

    pub fn address(&self) -> String {
        format!("http://{}:{}/?{}", NAMES[0], self.port, self.token)
    }

    /// An address that works once, for a browser's command line, which other users can read.
    pub fn address_for_once(&self) -> String {
        format!("http://{}:{}/?{}", NAMES[0], self.port, self.ticket)
    }

    fn takes_ticket(&self, request: &Request) -> bool {
        has(request.uri().query(), '&', &self.ticket)
            && !self.is_ticket_used.swap(true, Ordering::Relaxed)
    }

    /// Another name would be a site that has pointed its own at this machine, and another origin a
    /// page of any site.
    fn is_own(&self, request: &Request) -> bool {
        let Some(host) = header_of(request, header::HOST) else { return false };
        // The port is not compared, so that a tunnel may lead here from another.
        let name = host.split_once(':').map_or(&*host, |(name, _)| name);
        let mut origins = request.headers().get_all(header::ORIGIN).iter();
        NAMES.contains(&name) && origins.all(|origin| *origin == format!("http://{host}"))
    }
}

/// Lets a request through or refuses it.
pub async fn guard(State(gate): State<Arc<Gate>>, request: Request, next: Next) -> Response {
    let has_token = has(request.uri().query(), '&', &gate.token);
    let has_cookie = has(header_of(&request, header::COOKIE).as_deref(), ';', &gate.cookie);
    // The page would take a stale token for the new one.
    let is_stale = request.uri().query().is_some_and(|query| query.contains("token="));
    let is_page = !request.uri().path().starts_with("/api/");
    let mut response = if !gate.is_own(&request) {
        (StatusCode::FORBIDDEN, FOREIGN).into_response()
    } else if gate.takes_ticket(&request) {
        Redirect::to(&format!("/?{}", gate.token)).into_response()
    } else if has_token {
        let cookie = format!("{}; Max-Age={COOKIE_SECONDS}; HttpOnly; SameSite=Lax", gate.cookie);
        (is_page.then_some([(header::SET_COOKIE, cookie)]), next.run(request).await).into_response()
    } else if has_cookie && is_page && !is_stale {
        next.run(request).await
    } else {
        (StatusCode::FORBIDDEN, NO_TOKEN).into_response()
    };
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

fn header_of(request: &Request, name: HeaderName) -> Option<Cow<'_, str>> {
    Some(String::from_utf8_lossy(request.headers().get(name)?.as_bytes()))
}

fn has(list: Option<&str>, separator: char, secret: &str) -> bool {
    let mut items = list.unwrap_or_default().split(separator);
    items.any(|item| constant_time_eq(item.trim().as_bytes(), secret.as_bytes()))
}
