//! Zip, gzip and bzip2, unpacked as they are read and never onto the disk.

use std::io::{self, Read, Seek};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use self_cell::{MutBorrow, self_cell};
use zip::ZipArchive;
use zip::read::ZipFile;

use super::collection::{Files, is_hidden};
use super::{Origin, ReadError, Reader, Source};
use crate::formats::wthor::Names;

/// The most that one file may unpack to, with all the archives inside it.
const MAX_UNPACKED_BYTES: u64 = 1 << 30;
const TOO_LARGE: &str = "it unpacks to more than the limit of 1 GiB: unpack it first";
const MAX_NESTING: u8 = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Packing {
    Zip,
    Gzip,
    Bzip2,
}

impl Packing {
    /// The packing that a file's first four bytes show.
    pub(super) fn of(start: &[u8]) -> Option<Self> {
        match start {
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Some(Self::Zip),
            [0x1f, 0x8b, ..] => Some(Self::Gzip),
            [b'B', b'Z', b'h', b'1'..=b'9', ..] => Some(Self::Bzip2),
            _ => None,
        }
    }

    /// The one stream that `source` unpacks to, or else `source` again if it is a zip file.
    fn decoder(self, source: Source) -> Result<Source, Source> {
        match self {
            Self::Gzip => Ok(Box::new(flate2::read::MultiGzDecoder::new(source))),
            Self::Bzip2 => Ok(Box::new(bzip2::read::MultiBzDecoder::new(source))),
            Self::Zip => Err(source),
        }
    }
}

/// How much of the limits a file has used.
#[derive(Clone, Default)]
pub(super) struct Usage {
    bytes: Arc<AtomicU64>,
    nesting: u8,
}

impl Usage {
    pub(super) fn is_in_archive(&self) -> bool {
        self.nesting > 0
    }

    fn inside(&self) -> io::Result<Self> {
        if self.nesting == MAX_NESTING {
            let reason = format!("archives nest deeper than the limit of {MAX_NESTING}");
            return Err(io::Error::other(reason));
        }
        Ok(Self { bytes: self.bytes.clone(), nesting: self.nesting + 1 })
    }

    fn is_over_limit(&self) -> bool {
        self.bytes.load(Ordering::Relaxed) > MAX_UNPACKED_BYTES
    }

    fn count(&self, source: impl Read + Send + 'static) -> Source {
        Box::new(Counted { source, usage: self.clone(), error: None })
    }
}

/// Unpacked bytes, which end in an error at the limit. Each read fills its buffer if it can, since
/// a short one is taken for a pipe that waits for an answer.
struct Counted<R> {
    source: R,
    usage: Usage,
    /// What ended the last read, which gave the bytes before it.
    error: Option<io::Error>,
}

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut length = 0;
        while length < buffer.len() && self.error.is_none() {
            match self.source.read(&mut buffer[length..]) {
                Ok(0) => break,
                Ok(more) => length += more,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => self.error = Some(damaged(error)),
            }
        }
        self.usage.bytes.fetch_add(length as u64, Ordering::Relaxed);
        if self.usage.is_over_limit() {
            return Err(io::Error::other(TOO_LARGE));
        }
        self.error.take_if(|_| length == 0).map_or(Ok(length), Err)
    }
}

fn damaged(why: impl std::fmt::Display) -> io::Error {
    io::Error::other(format!("it cannot be unpacked: {why}"))
}

/// Reads a stream that starts as `packing` does.
pub(super) fn open(packing: Packing, source: Source, origin: Origin) -> Result<Reader, ReadError> {
    let unpacked = match packing.decoder(source) {
        Ok(unpacked) => unpacked,
        // A zip file has its index at the end.
        Err(source) => {
            let mut bytes = Vec::new();
            if source.take(MAX_UNPACKED_BYTES).read_to_end(&mut bytes)? as u64 == MAX_UNPACKED_BYTES
            {
                return Err(io::Error::other(TOO_LARGE).into());
            }
            return open_zip(io::Cursor::new(bytes), origin);
        }
    };
    let usage = origin.usage.inside()?;
    Reader::of_stream(usage.count(unpacked), Origin { usage, ..origin })
}

/// Reads the files of a zip file, in the order of their names.
pub(super) fn open_zip(
    source: impl Read + Seek + Send + 'static,
    origin: Origin,
) -> Result<Reader, ReadError> {
    let usage = origin.usage.inside()?;
    let source = Shared { source: Arc::new(Mutex::new(Box::new(source))), offset: 0 };
    let archive = ZipArchive::new(source).map_err(damaged)?;
    if archive.decompressed_size().is_some_and(|size| size > MAX_UNPACKED_BYTES.into()) {
        return Err(io::Error::other(TOO_LARGE).into());
    }
    if archive.file_names().any(|name| ["[Content_Types].xml", "mimetype"].contains(&name)) {
        return Err(ReadError::Format(super::DOCUMENT));
    }
    let mut files: Vec<(String, usize)> = archive.file_names().map(String::from).zip(0..).collect();
    files.retain(|(name, _)| !name.ends_with(['/', '\\']) && !name.split('/').any(is_hidden));
    files.sort();
    let open = {
        let usage = usage.clone();
        move |index| Ok::<_, io::Error>(usage.count(Member::open(archive.clone(), index)?))
    };
    let (lists, files): (Vec<_>, Vec<_>) =
        files.into_iter().partition(|(name, _)| Names::is_list(folder_and_name(name).1));
    let (lists, has_only_lists) = (Arc::new(lists), files.is_empty());
    if has_only_lists && !lists.is_empty() {
        return Err(crate::wthor::Error::Names.into());
    }
    let files: Files = Box::new(files.into_iter().map_while(move |(name, index)| {
        let (outer, lists, open_list) = (origin.names.clone(), lists.clone(), open.clone());
        let folder = folder_and_name(&name).0.to_string();
        // The nearest lists are read last, and so win.
        let names = Arc::new(move || {
            let mut names = outer.as_ref().map(|outer| outer()).unwrap_or_default();
            let mut lists: Vec<_> = lists.iter().map(|it| (folder_and_name(&it.0), it.1)).collect();
            lists.sort_by_key(|((own, _), _)| *own == folder);
            for ((_, name), index) in lists {
                names.add_list(name, || open_list(index));
            }
            names
        });
        let origin = Origin { usage: usage.clone(), names: Some(names) };
        let reader = || Reader::of_stream(open(index)?, origin);
        (!usage.is_over_limit()).then(|| (name, reader()))
    }));
    Ok(Reader::of_files(files))
}

fn folder_and_name(path: &str) -> (&str, &str) {
    path.rsplit_once(['/', '\\']).unwrap_or(("", path))
}

trait Seekable: Read + Seek + Send {}

impl<T: Read + Seek + Send> Seekable for T {}

/// One of several cursors in a zip file, so that names can be read while a file of games is open.
#[derive(Clone)]
struct Shared {
    source: Arc<Mutex<Box<dyn Seekable>>>,
    offset: u64,
}

impl Shared {
    fn at_offset<T>(
        &mut self,
        action: impl FnOnce(&mut dyn Seekable) -> io::Result<T>,
    ) -> io::Result<T> {
        let mut source = self.source.lock().map_err(damaged)?;
        source.seek(io::SeekFrom::Start(self.offset))?;
        let result = action(&mut **source)?;
        self.offset = source.stream_position()?;
        Ok(result)
    }
}

impl Read for Shared {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.at_offset(|source| source.read(buffer))
    }
}

impl Seek for Shared {
    fn seek(&mut self, to: io::SeekFrom) -> io::Result<u64> {
        self.at_offset(|source| source.seek(to))
    }
}

type Unpacking<'a> = ZipFile<'a, Shared>;

self_cell!(
    /// A file in a zip file, with the archive that it borrows.
    struct Member {
        owner: MutBorrow<ZipArchive<Shared>>,
        #[not_covariant]
        dependent: Unpacking,
    }
);

impl Member {
    fn open(archive: ZipArchive<Shared>, index: usize) -> io::Result<Self> {
        Self::try_new(MutBorrow::new(archive), |it| it.borrow_mut().by_index(index))
            .map_err(damaged)
    }
}

impl Read for Member {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.with_dependent_mut(|_, file| file.read(buffer))
    }
}
