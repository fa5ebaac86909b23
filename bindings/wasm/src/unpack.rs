//! Unpacks Brotli, which a page cannot do by itself. The static site's engine is a tenth smaller
//! that way than deflated.

#![allow(unsafe_code, reason = "this is the C interface to JavaScript")]

#[cfg(target_family = "wasm")]
mod host;

fn main() {}

#[cfg(target_family = "wasm")]
mod stream {
    use std::cell::RefCell;
    use std::io::{self, Write};

    use brotli_decompressor::DecompressorWriter;

    use crate::host;

    const BUFFER_BYTES: usize = 1 << 18;

    thread_local! {
        static STREAM: RefCell<DecompressorWriter<ToHost>> =
            DecompressorWriter::new(ToHost, BUFFER_BYTES).into();
    }

    struct ToHost;

    impl Write for ToHost {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            host::send(0, bytes);
            Ok(bytes.len())
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    /// Takes the next piece and sends what it unpacks to. An empty one is the end.
    #[unsafe(no_mangle)]
    extern "C" fn unpack(_: u32, length: usize) {
        let unpacked = STREAM.with_borrow_mut(|stream| match length {
            0 => stream.close(),
            _ => stream.write_all(&host::receive::<Vec<u8>>(length)),
        });
        unpacked.expect("the download is whole");
    }
}
