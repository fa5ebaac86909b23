//! Messages to and from JavaScript, whose end is `js/instance.js`.

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    fn read_message(into: *mut u8, length: usize);
    fn write_message(session: u32, from: *const u8, length: usize);
}

/// The message that comes with the present call, which has been told its `length`.
pub fn receive<T: TryFrom<Vec<u8>>>(length: usize) -> T {
    let mut bytes = vec![0; length];
    // SAFETY: the host writes no more than `length` bytes.
    unsafe { read_message(bytes.as_mut_ptr(), length) };
    T::try_from(bytes).ok().expect("the host's text is UTF-8")
}

/// Sends a message from one of the sessions.
pub fn send(session: u32, message: impl AsRef<[u8]>) {
    let bytes = message.as_ref();
    // SAFETY: the host only copies those bytes.
    unsafe { write_message(session, bytes.as_ptr(), bytes.len()) };
}
