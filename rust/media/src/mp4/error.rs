use thiserror::Error;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A box's four-character type.
pub(crate) type Kind = [u8; 4];

/// A fault, and where it lies.
#[derive(Debug, Clone, PartialEq, Eq, Error)]
#[error("{}: {field} at byte {offset} {problem}", kind.escape_ascii())]
pub struct Error {
    pub kind: Kind,
    pub field: &'static str,
    pub offset: u64,
    pub problem: String,
}

/// A field that an error can blame.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Place {
    pub kind: Kind,
    pub field: &'static str,
    pub offset: u64,
}

impl Place {
    pub fn new(kind: Kind, field: &'static str, offset: u64) -> Self {
        Self {
            kind,
            field,
            offset,
        }
    }

    pub fn named(self, field: &'static str) -> Self {
        Self { field, ..self }
    }

    #[cold]
    pub fn error(self, problem: impl Into<String>) -> Error {
        Error {
            kind: self.kind,
            field: self.field,
            offset: self.offset,
            problem: problem.into(),
        }
    }
}
