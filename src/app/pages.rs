//! The files of `web/`. A release has them inside it, and a debug build reads them from the checkout.

use axum::body::Bytes;
use axum::http::header::CONTENT_TYPE;
use axum::http::{StatusCode, Uri};
use axum::response::{IntoResponse, Response};

pub async fn serve(address: Uri) -> Response {
    let path = address.path().trim_start_matches('/');
    match find(if path.is_empty() { "index.html" } else { path }) {
        Some((media_type, bytes)) => ([(CONTENT_TYPE, media_type)], bytes).into_response(),
        None => StatusCode::NOT_FOUND.into_response(),
    }
}

#[cfg(not(debug_assertions))]
fn find(wanted: &str) -> Option<(&'static str, Bytes)> {
    static PAGES: &[(&str, &str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/pages.rs"));
    let &(_, media_type, bytes) = PAGES.iter().find(|(address, ..)| *address == wanted)?;
    Some((media_type, bytes.into()))
}

#[cfg(debug_assertions)]
fn find(wanted: &str) -> Option<(&'static str, Bytes)> {
    let (_, media_type, path) = super::web::files().find(|(address, ..)| address == wanted)?;
    Some((media_type, std::fs::read(path).ok()?.into()))
}
