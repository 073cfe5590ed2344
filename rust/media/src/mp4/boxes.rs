//! The box tree.

use super::error::{Kind, Place, Result};
use super::fields::Fields;

/// Stands for the parent of the top-level boxes in errors.
pub(super) const FILE: Kind = *b"file";

#[derive(Clone, Copy)]
pub(super) struct Header {
    pub kind: Kind,
    pub start: u64,
    pub length: usize,
    /// With the header. `None` runs to the end of the parent.
    pub size: Option<u64>,
}

impl Header {
    pub const SHORT: usize = 8;
    const LONG: usize = 16;

    /// How long the header that begins with `bytes` is, as far as they tell.
    pub fn length(bytes: &[u8]) -> usize {
        if bytes.starts_with(&1u32.to_be_bytes()) {
            Self::LONG
        } else {
            Self::SHORT
        }
    }

    pub fn read(parent: &mut Fields) -> Result<Self> {
        let (start, length) = (parent.offset(), Self::length(parent.rest()));
        let short_size = parent.u32("box size")?;
        let kind = parent.array("box type")?;
        let size = match short_size {
            0 => None,
            1 => Some(parent.u64("largesize")?),
            size => Some(size.into()),
        };
        let header = Self {
            kind,
            start,
            length,
            size,
        };
        match size {
            Some(size) if size < length as u64 => Err(header
                .place("size")
                .error(format!("is {size}, less than its header"))),
            _ => Ok(header),
        }
    }

    /// A top-level type is printable, which tells other formats and lost framing from MP4.
    pub fn check_type(head: &[u8], start: u64) -> Result<()> {
        match head.get(4..Self::SHORT) {
            Some(kind) if !kind.iter().all(|byte| (b' '..=b'~').contains(byte)) => {
                let problem = format!("is \"{}\": this is not an MP4 box", kind.escape_ascii());
                Err(Place::new(FILE, "box type", start + 4).error(problem))
            }
            _ => Ok(()),
        }
    }

    pub fn place(&self, field: &'static str) -> Place {
        Place::new(self.kind, field, self.start)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Mp4Box<'a> {
    pub header: Header,
    pub body: Fields<'a>,
}

impl<'a> Mp4Box<'a> {
    pub fn read(parent: &mut Fields<'a>) -> Result<Self> {
        let available = parent.rest().len() as u64;
        let header = Header::read(parent)?;
        let size = header.size.unwrap_or(available);
        let offset = parent.offset();
        let length = usize::try_from(size).unwrap_or(usize::MAX) - header.length;
        let body = parent.bytes(length, "size").map_err(|_| {
            header
                .place("size")
                .error(format!("is {size}, but only {available} bytes are left"))
        })?;
        let body = Fields::new(header.kind, body, offset);
        Ok(Self { header, body })
    }

    pub fn is(&self, kind: Kind) -> bool {
        self.header.kind == kind
    }

    /// Ends after the first error.
    pub fn children(&self) -> impl Iterator<Item = Result<Mp4Box<'a>>> + use<'a> {
        let mut rest = Some(self.body);
        std::iter::from_fn(move || {
            // QuickTime ends some lists with four zeros.
            let mut body = rest
                .take()
                .filter(|body| !matches!(body.rest(), [] | [0, 0, 0, 0]))?;
            let child = Self::read(&mut body);
            rest = child.is_ok().then_some(body);
            Some(child)
        })
    }

    pub fn all(&self, kind: Kind) -> impl Iterator<Item = Result<Mp4Box<'a>>> + use<'a> {
        self.children()
            .filter(move |child| child.as_ref().map_or(true, |child| child.is(kind)))
    }

    /// The only child of this kind. The framing of its siblings is checked too.
    pub fn optional(&self, kind: Kind) -> Result<Option<Self>> {
        let mut found = self.all(kind);
        let first = found.next().transpose()?;
        match found.next().transpose()? {
            Some(second) => Err(second
                .header
                .place("box")
                .error("is the second of its kind")),
            None => Ok(first),
        }
    }

    pub fn child(&self, kind: Kind) -> Result<Self> {
        self.optional(kind)?.ok_or_else(|| {
            self.header
                .place("box")
                .error(format!("has no {}", kind.escape_ascii()))
        })
    }
}
