//! Telling other programs' books by their first bytes.

/// A book format of another program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Format {
    /// Edax's `book.dat`, version 4.
    Edax,
    /// Egaroucid's `.egbk3`.
    Egaroucid,
}

impl Format {
    /// What a file of this format starts with.
    pub(crate) const fn magic(self) -> &'static [u8] {
        match self {
            Self::Edax => b"XADEKOOB",
            Self::Egaroucid => b"DICUORAGE",
        }
    }

    /// The format of a file that starts with `bytes`.
    pub(crate) fn of(bytes: &[u8]) -> Option<Self> {
        [Self::Edax, Self::Egaroucid].into_iter().find(|format| bytes.starts_with(format.magic()))
    }
}
