//! Text to and from JavaScript, whose end is `js/instance.js`.

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    fn read_text(into: *mut u8, length: usize);
    fn write_text(session: u32, from: *const u8, length: usize);
}

/// The text that comes with the present call, which has been told its `length`.
pub fn receive(length: usize) -> String {
    let mut bytes = vec![0; length];
    // SAFETY: the host writes no more than `length` bytes.
    unsafe { read_text(bytes.as_mut_ptr(), length) };
    String::from_utf8(bytes).expect("the host encodes UTF-8")
}

/// Sends a message from one of the sessions.
pub fn send(session: u32, text: &str) {
    // SAFETY: the host only copies those bytes.
    unsafe { write_text(session, text.as_ptr(), text.len()) };
}
